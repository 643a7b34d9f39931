// Shows the game on the LEDs: an arm of the cross for the selected heap, and its size as
// blinks of the centre.
module lights (
    input  wire       clk,
    input  wire       tick,
    input  wire       touched,      // start the count again
    input  wire [1:0] arm,          // clockwise from the left
    input  wire [3:0] size,
    input  wire       size_fits,    // if not, the centre stays lit
    input  wire       over,
    input  wire       person_won,
    output reg  [4:0] leds,         // bottom, top, right, left, centre
    output reg        red,
    output reg        green
);
    // A blink lasts 128 ticks, lit in its second half. Three dark ones end a count.
    reg [4:0] blink;
    reg [6:0] phase;
    initial {blink, phase, leds, red, green} = 0;

    wire [3:0] arms = over ? {4{person_won}} : {arm == 3, arm == 1, arm == 2, arm == 0};

    always @(posedge clk) begin
        if (touched || blink == size + 5'd3) {blink, phase} <= 0;
        else if (tick) {blink, phase} <= {blink, phase} + 1;
        leds  <= {arms, !size_fits || phase[6] && blink < {1'b0, size}};
        red   <= over && !person_won;
        green <= !over || person_won;
    end
endmodule
