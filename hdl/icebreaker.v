// The top level: the game on the iCEBreaker's pins, at 12 MHz.
`include "settings.vh"

module icebreaker (
`ifdef NIM_SEVEN_SEGMENT
    output wire [6:0] segments_n,
    output wire       right_digit,
`endif
    input  wire       clk,
    input  wire       rx,
    output wire       tx,
    input  wire       user_button_n,
    input  wire [2:0] buttons,
    output wire [4:0] leds,
    output wire       red_n,
    output wire       green_n
);
    localparam B = `NIM_B, N = `NIM_N, R = $clog2(N + 1);

    // A tick every 2.7 ms.
    reg [14:0] cycles;
    reg        tick;
    initial {tick, cycles} = 0;
    always @(posedge clk) {tick, cycles} <= cycles + 16'd1;

    wire [R-1:0] selected;
    wire [B-1:0] left;
    wire         touched, over, machine_turn, red, green;

    // Block RAM reads 0 for some microseconds after configuration, so wait 256 cycles.
    game #(.B(B), .N(N), .INFO(`NIM_INFO)) nim (
        .clk(clk), .awake(cycles[8]), .tick(tick), .rx(rx), .tx(tx),
        .buttons({!user_button_n, buttons}), .selected(selected), .left(left),
        .touched(touched), .over(over), .machine_turn(machine_turn)
    );

    // The displays show one hexadecimal digit of each number.
    wire [R+3:0] heap = {4'b0, selected};
    wire [B+3:0] size = {4'b0, left};
    wire heap_fits = heap[R+3:4] == 0;
    wire size_fits = size[B+3:4] == 0;

    lights cross_and_pair (
        .clk(clk), .tick(tick), .touched(touched), .arm(heap[1:0]), .size(size[3:0]),
        .size_fits(size_fits), .over(over), .person_won(machine_turn),
        .leds(leds), .red(red), .green(green)
    );
    assign {red_n, green_n} = ~{red, green};

`ifdef NIM_SEVEN_SEGMENT
    seven_segment display (
        .clk(clk), .phase(cycles[10:6]), .left({heap_fits, heap[3:0]}),
        .right({size_fits, size[3:0]}), .segments_n(segments_n), .right_digit(right_digit)
    );
`else
    wire unused = &{heap_fits, heap[3:2]};
`endif
endmodule
