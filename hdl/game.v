// The game of Nim: two sources of requests, the referee, the board, the engine and the printer.
module game #(
    parameter B = 8,
    parameter N = 16,
    parameter R = $clog2(N + 1),
    parameter [8*126-1:0] INFO = "nimhdl"
) (
    input  wire         clk,
    input  wire         awake,
    input  wire         tick,
    input  wire         rx,
    output wire         tx,
    input  wire [3:0]   buttons,
    // For the displays.
    output wire [R-1:0] selected,
    output wire [B-1:0] left,
    output wire         touched,
    output wire         over,
    output wire         machine_turn
);
    wire [R-1:0] typed_index, drafted, count, index, listed, swept, answer_index;
    wire [B-1:0] typed_value, value, heap, answer_value;
    wire [6:0]   typed;
    wire [4:0]   typed_code, key_code, message, answer_message;
    wire         typed_request, key_request, idle, served, opening, new_game;
    wire         draft, write, adopt_draft, exists, say, printing;
    wire         think, sweeping, row, gap, replay, ready, answer_valid;

    // The keypad goes first: it asks rarely, and the console can ask without end.
    reg from_keys;
    initial from_keys = 0;
    always @(posedge clk) if (idle) from_keys <= key_request;

    console #(.B(B), .N(N)) serial_in (
        .clk(clk), .rx(rx), .request(typed_request), .code(typed_code), .index(typed_index),
        .value(typed_value), .typed(typed), .served(served && !from_keys),
        .may_draft(idle), .draft(draft), .drafted(drafted)
    );

    keypad #(.B(B), .N(N)) keys (
        .clk(clk), .tick(tick), .buttons(buttons), .count(count), .opening(opening),
        .changed(write || new_game), .changed_index(new_game ? {R{1'b0}} : index),
        .may_read(idle), .heap(heap), .selected(selected), .left(left), .touched(touched),
        .request(key_request), .code(key_code), .served(served && from_keys)
    );

    referee #(.B(B), .N(N)) rules (
        .clk(clk), .awake(awake), .idle(idle), .request(typed_request || key_request),
        .code(from_keys ? key_code : typed_code), .asked_index(from_keys ? selected : typed_index),
        .asked_value(from_keys ? left : typed_value), .drafted(drafted), .served(served),
        .count(count), .machine_turn(machine_turn), .opening(opening), .over(over),
        .new_game(new_game), .index(index), .value(value), .write(write),
        .adopt_draft(adopt_draft), .exists(exists), .heap(heap),
        .say(say), .message(message), .printing(printing),
        .think(think), .answered(gap && replay), .answer_valid(answer_valid),
        .answer_index(answer_index), .answer_value(answer_value), .answer_message(answer_message)
    );

    heap_store #(.B(B), .N(N)) store (
        .clk(clk), .write(write || draft), .to_draft(idle),
        .write_index(idle ? drafted : index), .write_value(idle ? typed_value : value),
        .adopt_draft(adopt_draft), .count(count), .exists(exists), .heap(heap),
        .read_index(idle ? selected : printing ? listed : sweeping ? swept : index)
    );

    board_sweep #(.N(N)) sweep (
        .clk(clk), .start(think), .ready(ready), .busy(sweeping), .index(swept),
        .row(row), .gap(gap), .replay(replay)
    );

    engine #(.B(B), .N(N)) player (
        .clk(clk), .new_game(new_game), .machine_turn(machine_turn),
        .row(row), .gap(gap), .replay(replay), .heap(heap), .ready(ready),
        .valid(answer_valid), .index(answer_index), .value(answer_value), .message(answer_message)
    );

    printer #(.B(B), .N(N), .INFO(INFO)) serial_out (
        .clk(clk), .start(say), .busy(printing), .message(message), .typed(typed),
        .index(index), .value(value), .count(count), .listed(listed), .heap(heap), .tx(tx)
    );
endmodule
