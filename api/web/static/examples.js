// The links under each form.

export const curveExamples = {
  "389a1": { curve: "389a1" },
  "rank 5, certified": { curve: "y^2 + y = x^3 - 79x + 342", certify: "true" },
  "conductor near 10¹⁸": { curve: "[0,0,0,200003,33000007]" },
  "twists": { curve: "11a1", twist: "-400..400" },
  "genus 2": { curve: "y^2 + (x^3 + x + 1)y = -x^4 - x^2" },
  "Ramanujan’s Δ": { curve: '{"lfunction": {"conductor": 1, "gamma": [0, 1], "weight": 11, "ap": [-24, 252, 4830, -16744, 534612, -577738]}}' },
  "degree 3 product": { curve: "[0,1,1,-2,0]", character: "-3" },
};

export const familyExamples = {
  "twenty fibres": { family: "y^2 = x^3 + t*x + 1", sections: "0", t: "1..20" },
  "Legendre’s family": { family: "y^2 = x(x - 1)(x - t)", t: "-10..10, 1/2" },
  "a search for rank 6": { family: "y^2 = x^3 - x + t^2", sections: "[0, t]\n[1, t]", height: "300", max_prime: "10000", top: "3", certify: "true" },
};
