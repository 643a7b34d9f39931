// Shows the board to an engine as `recurrent` wants it: N heaps and a gap, twice over.
// The second gap waits until the engine is ready, and the answer is read in it.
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

    wire at_end = index == N[R-1:0];
    wire leaves = at_end && (!replay || ready);

    always @(posedge clk) begin
        row <= busy && !at_end;
        gap <= leaves;
        if (gap) replay <= !replay;
        if (start) busy <= 1;
        else if (leaves && replay) busy <= 0;
        if (leaves) index <= 0;
        else if (busy && !at_end) index <= index + 1;
    end
endmodule
