// Runs the iCEBreaker design, from source or from an unpacked bitstream, at its pins.
//
// Each line of standard input is a waveform: pairs "INPUTS CYCLES", where INPUTS is
// {user button pressed, buttons 3 to 1, rx}. Each gets one line back: the lights
// {green, red, LEDs 5 to 1}, the lit segments of the left and the right digit, and then
// the bytes that tx carried meanwhile. All numbers are decimal.
#include <iostream>
#include <sstream>
#include <string>

#include "Vicebreaker.h"
#include "verilated.h"

namespace {

// The computer's end of the line: exactly 115200 baud, whatever the design's divider is.
class Receiver {
public:
    void sample(bool level, std::string& bytes) {
        if (bit < 0) {
            if (!level) bit = cycles = frame = 0;
            return;
        }
        if (++cycles < (bit + 0.5) * CYCLES_PER_BIT) return;
        frame |= level << bit;
        if (++bit < 10) return;
        bytes += ' ' + std::to_string(level ? frame >> 1 & 0xff : NO_STOP_BIT);
        bit = -1;
    }

private:
    static constexpr double CYCLES_PER_BIT = 12e6 / 115200;
    static constexpr int NO_STOP_BIT = 0xff;
    int bit = -1, cycles = 0, frame = 0;
};

}  // namespace

int main() {
    VerilatedContext context;
    Vicebreaker chip{&context};
    Receiver receiver;
    int digits[2] = {0, 0};

    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream waveform{line};
        std::string bytes;
        for (long inputs, cycles; waveform >> inputs >> cycles;) {
            chip.rx = inputs & 1;
            chip.buttons = inputs >> 1 & 7;
            chip.user_button_n = !(inputs >> 4 & 1);
            while (cycles-- > 0) {
                chip.clk = 0;
                chip.eval();
                chip.clk = 1;
                chip.eval();
                receiver.sample(chip.tx, bytes);
#ifdef NIM_SEVEN_SEGMENT
                if (chip.segments_n != 0x7f) digits[chip.right_digit] = ~chip.segments_n & 0x7f;
#endif
            }
        }
        const int lights = !chip.green_n << 6 | !chip.red_n << 5 | chip.leds;
        std::cout << lights << ' ' << digits[0] << ' ' << digits[1] << bytes << std::endl;
    }
    chip.final();
}
