// The plain sieve of a family, for the compiler to vectorise: for each denominator, permute
// a 16-bit table for each prime below 1024, and add it along the row. The tables hold noise,
// and nothing is selected, so this times only what any sieve must do.
//
// Usage: sieve WIDTH ROWS. It prints the seconds of CPU time, and then the bytes a second
// that one core reads from its first- and second-level caches.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BOUND = 1024, BLOCK = 8192, STRETCH = 1024 };

static int primes[BOUND], count;
static int16_t *tables[BOUND], *permuted[BOUND];
static volatile int sink;

static double now(void) { return (double)clock() / CLOCKS_PER_SEC; }

static int inverse(int b, int p) {
	int r = p, u = 0, v = 1;
	for (b %= p; b != 0;) {
		int q = r / b, next = r - q * b, w = u - q * v;
		r = b, b = next, u = v, v = w;
	}
	return (u + p) % p;
}

// A small prime's table is repeated, so that its additions come in long stretches.
static int period(int p) { return STRETCH / p * p; }

static void permute(int b) {
	for (int j = 0; j < count; j++) {
		int p = primes[j], step = inverse(b, p);
		const int16_t *restrict in = tables[j];
		int16_t *restrict out = permuted[j];
		// The fraction k step / p in fixed point, which spares a division.
		uint32_t ratio = ((uint64_t)step << 32) / p + 1;
		for (uint32_t k = 0; k < (uint32_t)p; k++) out[k] = in[((k * ratio >> 16) * p + (1 << 15)) >> 16];
		for (int k = p; k < period(p); k += p) memcpy(out + k, out, p * sizeof *out);
	}
}

static void add(int16_t *restrict sums, const int16_t *restrict terms, int n) {
	for (int i = 0; i < n; i++) sums[i] += terms[i];
}

static void row(int width) {
	static int16_t sums[BLOCK];
	for (int first = 0; first < width; first += BLOCK) {
		int length = width - first < BLOCK ? width - first : BLOCK;
		memset(sums, 0, sizeof sums);
		for (int j = 0; j < count; j++) {
			int whole = period(primes[j]);
			for (int i = 0, at = first % primes[j]; i < length; at = 0) {
				int n = whole - at < length - i ? whole - at : length - i;
				add(sums + i, permuted[j] + at, n);
				i += n;
			}
		}
		sink = sums[length - 1];
	}
}

static double bandwidth(int bytes) {
	typedef int32_t vector __attribute__((vector_size(32)));
	vector *data = memset(aligned_alloc(64, bytes), 1, bytes), a = {0}, b = {0}, c = {0}, d = {0};
	int n = bytes / sizeof(vector), passes = (1 << 30) / bytes * 4;
	double start = now();
	for (int pass = 0; pass < passes; pass++) {
		__asm__ volatile("" : : "r"(data) : "memory");
		for (int i = 0; i < n; i += 4) a += data[i], b += data[i + 1], c += data[i + 2], d += data[i + 3];
	}
	sink = (a + b + c + d)[0];
	return (double)bytes * passes / (now() - start);
}

int main(int argc, char **argv) {
	if (argc != 3) return 2;
	for (int n = 2; n < BOUND; n++) {
		int j = 0;
		while (j < count && n % primes[j] != 0) j++;
		if (j < count) continue;
		tables[count] = malloc((n + 1) * sizeof(int16_t)), permuted[count] = malloc(STRETCH * sizeof(int16_t));
		for (int k = 0; k <= n; k++) tables[count][k] = rand() % 256;
		primes[count++] = n;
	}
	double start = now();
	for (int b = 1; b <= atoi(argv[2]); b++) permute(b), row(atoi(argv[1]));
	printf("%g\n", now() - start);
	printf("%g %g\n", bandwidth(16 << 10), bandwidth(256 << 10));
}
