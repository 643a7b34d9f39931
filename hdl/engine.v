// Connects the emitted circuits to the game. settings.vh says which are present: `recurrent`,
// one circuit that reads whole boards, or both `recurrent` and `rest`.
`include "settings.vh"

module engine #(
    parameter B = 8,
    parameter N = 16,
    parameter R = $clog2(N + 1)
) (
    input  wire         clk,
    input  wire         new_game,
    input  wire         machine_turn,
    // From board_sweep.v.
    input  wire         row,
    input  wire         gap,
    input  wire         replay,
    input  wire [B-1:0] heap,
    output wire         ready,
    // The move, and the message that names the circuit that found it.
    output wire         valid,
    output wire [R-1:0] index,
    output wire [B-1:0] value,
    output wire [4:0]   message
);
    `include "codes.vh"

`ifdef NIM_RECURRENT
    wire         scanning, sum_strobe;
    wire [B-1:0] sum;
    wire [R+B:0] scanned_move;
    wire [B+1:0] unused_outputs;

    recurrent scan (
        .clk(clk), .rst(new_game), .en(scanning && (row || gap)), .row(row), .x(heap),
        .sum_strobe(sum_strobe), .sum(sum), .diff(unused_outputs[B-1:0]),
        .diff_valid(unused_outputs[B]), .move_strobe(unused_outputs[B+1]),
        .valid(scanned_move[R+B]), .index(scanned_move[B +: R]), .value(scanned_move[B-1:0])
    );

`ifdef NIM_REST
    // Once the person faces nim-sum 0, every legal move meets the promise of `rest`, whose
    // answer restores nim-sum 0. So the scan is not needed again in this game.
    reg promised;
    initial promised = 0;
    always @(posedge clk)
        if (new_game) promised <= 0;
        else if (sum_strobe && sum == 0 && !machine_turn) promised <= 1;

    // Every position shifts in, and pushes the one before it into `prev`.
    wire [B*N-1:0] prev, board;
    wire [R+B:0]   restoring_move;

    frame_register #(.B(B), .HEAPS(2 * N), .LATENCY(`NIM_LATENCY)) two_frames (
        .clk(clk), .shift(row && !replay), .heap(heap), .frames({board, prev}), .settled(ready)
    );

    rest selector (
        `NIM_SELECTOR_CLOCK .prev(prev), .board(board),
        .valid(restoring_move[R+B]), .index(restoring_move[B +: R]), .value(restoring_move[B-1:0])
    );

    assign scanning              = !promised;
    assign {valid, index, value} = promised ? restoring_move : scanned_move;
    assign message               = promised ? SAY_REST : SAY_RECURRENT;
`else
    wire unused = &{machine_turn, replay, sum_strobe, sum};

    assign {scanning, ready}     = 2'b11;
    assign {valid, index, value} = scanned_move;
    assign message               = SAY_RECURRENT;
`endif

`else
    wire [B*N-1:0] board;
    wire           settled;

    frame_register #(.B(B), .HEAPS(N), .LATENCY(`NIM_LATENCY)) one_frame (
        .clk(clk), .shift(row && !replay), .heap(heap), .frames(board), .settled(settled)
    );

`ifdef NIM_SHOOTOUT
    wire       run;
    wire [B:0] unused_outputs;
    wire       unused = &{new_game, machine_turn, settled};

    shootout rollouts (
        .clk(clk), .rst(gap && !replay), .board(board), .run(run),
        .win(unused_outputs[B]), .outcomes(unused_outputs[B-1:0]),
        .valid(valid), .index(index), .value(value)
    );

    assign ready   = !run;
    assign message = SAY_SHOOTOUT;
`else
    wire unused = &{new_game, machine_turn, gap};

    bouton selector (`NIM_SELECTOR_CLOCK .board(board), .valid(valid), .index(index), .value(value));

    assign ready   = settled;
    assign message = SAY_BOUTON;
`endif
`endif
endmodule
