// Shows the board to an engine as `recurrent` wants it: N heaps and a gap, twice over, with a
// pause after each. The second gap waits until the engine is ready, and holds the answer.
module board_sweep #(
    parameter N = 16,
    parameter R = $clog2(N + 1)
) (
    input  wire         clk,
    input  wire         start,
    input  wire         ready,
    output reg          busy,
    output reg  [R-1:0] index,   // the heap to read for the next cycle
    output reg          row,     // a heap is shown
    output reg          gap,
    output reg          replay   // this row or gap belongs to the second pass
);
    initial {busy, index, row, gap, replay} = 0;

    wire steps  = busy && !row && !gap;
    wire at_end = index == N[R-1:0];

    always @(posedge clk) begin
        row <= steps && !at_end;
        gap <= steps && at_end && (!replay || ready);
        if (start) busy <= 1;
        if (row) index <= index + 1;
        if (gap) {busy, replay, index} <= {!replay, !replay, {R{1'b0}}};
    end
endmodule
