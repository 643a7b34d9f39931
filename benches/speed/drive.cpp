// Runs a Verilated `rest` at B=8, N=16 on random vectors, with no checking: drive COUNT
#include "Vrest.h"
#include <cstdint>
#include <cstdio>
#include <cstdlib>

int main(int, char** arguments) {
    Vrest rest;
    uint64_t state = 1, sum = 0;
    for (long left = atol(arguments[1]); left > 0; left--) {
        for (int word = 0; word < 4; word++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            rest.board[word] = state >> 32;
            rest.prev[word] = state >> 16;
        }
        rest.eval();
        sum += rest.valid + rest.index + rest.value;
    }
    printf("%llu\n", static_cast<unsigned long long>(sum));
}
