// Turns button presses into requests to the referee.
module keypad #(
    parameter B = 8,
    parameter N = 16,
    parameter R = $clog2(N + 1)
) (
    input  wire         clk,
    input  wire         tick,
    input  wire [3:0]   buttons,       // new game, end turn, take one, next heap
    // The game.
    input  wire [R-1:0] count,
    input  wire         opening,
    input  wire         changed,       // a move or a new game, at heap `changed_index`
    input  wire [R-1:0] changed_index,
    input  wire         may_read,      // `heap` will be heap `selected` in the next cycle
    input  wire [B-1:0] heap,
    // The move being made.
    output reg  [R-1:0] selected,
    output reg  [B-1:0] left,
    output wire         touched,
    output reg          request,
    output reg  [4:0]   code,
    input  wire         served
);
    `include "codes.vh"

    wire restart, end_turn, take_one, next_heap;
    button debounced [3:0] (
        .clk(clk), .tick(tick), .pin(buttons), .pressed({restart, end_turn, take_one, next_heap})
    );

    reg taking, heap_is_read, restart_due;
    initial {selected, left, request, code, taking, heap_is_read, restart_due} = 0;

    wire [R-1:0] following = selected + 1;

    assign touched = changed || next_heap || take_one;

    always @(posedge clk) begin
        heap_is_read <= may_read;
        if (heap_is_read && !taking) left <= heap;

        if (request) begin
            if (served) request <= 0;
        end else if (restart_due) begin
            {request, code, restart_due} <= {1'b1, DO_STARTER, 1'b0};
        end else if (end_turn && (taking || opening)) begin
            {request, code} <= {1'b1, taking ? DO_MOVE : DO_GO_HERE};
        end else if (next_heap) begin
            selected <= following == count ? 0 : following;
            taking   <= 0;
        end else if (take_one && left != 0) begin
            left   <= left - 1;
            taking <= 1;
        end

        if (restart) restart_due <= 1;
        if (changed) {selected, taking} <= {changed_index, 1'b0};
        // If a typed move got in first, a waiting one was chosen on a board that is gone.
        if (changed && code == DO_MOVE) code <= DO_SHOW;
    end
endmodule
