// Synchronises and debounces one button: a level counts once it has held for four ticks.
module button (
    input  wire clk,
    input  wire tick,
    input  wire pin,     // 1 while pressed
    output wire pressed  // for one cycle a press
);
    reg [1:0] samples, held;
    reg       down;
    initial {samples, held, down} = 0;

    wire differs = samples[1] != down;
    wire flips   = differs && tick && &held;

    assign pressed = flips && !down;

    always @(posedge clk) begin
        samples <= {samples[0], pin};
        if (!differs) held <= 0;
        else if (tick) held <= held + 1;
        if (flips) down <= !down;
    end
endmodule
