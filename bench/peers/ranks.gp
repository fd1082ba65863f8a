\\ Random elliptic curves of many families, each with what ellrank says of it.
\\ A family takes a size h, which is about the height of its parameters.
signed(h) = (-1)^random(2) * (1 + random(ceil(h)));
fraction(h) = signed(h) / signed(h);
tate(b, c) = [1 - c, -b, -b, 0, 0];
twist(e, h) = elltwist(ellinit(e), quaddisc(signed(h)))[1..5];
{families = [
  ["random",      h -> [random(2), random(3) - 1, random(2), signed(h^4), signed(h^6)]],
  ["congruent",   h -> [0, 0, 0, -signed(h^6)^2, 0]],
  ["j=1728",      h -> [0, 0, 0, signed(h^6), 0]],
  ["j=0",         h -> [0, 0, 0, 0, signed(h^6)]],
  ["cube-sums",   h -> [0, 0, 0, 0, -432 * signed(h^6)^2]],
  ["twists-11a",  h -> twist([0, -1, 1, -10, -20], h^6)],
  ["twists-15a",  h -> twist([1, 1, 1, -10, -10], h^6)],
  ["Z/2",         h -> [0, signed(h^3), 0, signed(h^6), 0]],
  ["Z/2xZ/2",     h -> my(m = signed(h^4), n = signed(h^4)); [0, m + n, 0, m * n, 0]],
  ["Z/3",         h -> [signed(h^2), 0, signed(h^6), 0, 0]],
  ["Z/4",         h -> tate(fraction(h^4), 0)],
  ["Z/5",         h -> my(t = fraction(h^3)); tate(t, t)],
  ["Z/6",         h -> my(t = fraction(h^3)); tate(t + t^2, t)],
  ["Z/7",         h -> my(t = fraction(h^2)); tate(t^3 - t^2, t^2 - t)],
  ["two-points",  h -> [0, 0, 0, -signed(h^2)^2, signed(h^3)^2]]
];}
\\ draw returns a minimal model with 10^lo < N < 10^hi.
draw(family, lo, hi) = {
  while(1,
    my(e = iferr(ellinit(family(10^((lo - 3 + (hi - lo + 6) * random(1.)) / 12))), error, []));
    if(#e && e.disc != 0,
      my(n = log(ellglobalred(e)[1]) / log(10));
      if(lo < n && n < hi, return(ellminimalmodel(e)[1..5]))));
}
\\ survey prints the family, the curve, ellrank's two bounds and its milliseconds. A curve on which
\\ ellrank fails counts as open.
survey(which, count, lo, hi) = {
  for(i = 1, count, foreach(which, k,
    my(a = draw(families[k][2], lo, hi), start = getabstime(), r = iferr(ellrank(ellinit(a)), error, [0, 99]));
    print(families[k][1], " [", strjoin(a, ","), "] ", r[1], " ", r[2], " ", getabstime() - start)));
}
