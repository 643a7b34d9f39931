// Two boards in block RAM: the one in play, and a draft that a line is parsed into, so
// that a refused line changes nothing.
module heap_store #(
    parameter B = 8,
    parameter N = 16,
    parameter R = $clog2(N + 1)
) (
    input  wire         clk,
    input  wire         write,
    input  wire         to_draft,
    input  wire [R-1:0] write_index,
    input  wire [B-1:0] write_value,
    input  wire         adopt_draft,
    input  wire [R-1:0] count,       // heaps in play; the others read as empty
    input  wire [R-1:0] read_index,
    output reg          exists,      // one cycle later
    output wire [B-1:0] heap         // one cycle later
);
    (* no_rw_check, ram_style = "block" *) reg [B-1:0] heaps [0:2**(R+1)-1];
    reg [B-1:0] stored;
    reg         bank;
    initial {exists, bank} = 0;

    assign heap = exists ? stored : 0;

    always @(posedge clk) begin
        if (write) heaps[{bank ^ to_draft, write_index}] <= write_value;
        if (adopt_draft) bank <= !bank;
        stored <= heaps[{bank, read_index}];
        exists <= read_index < count;
    end
endmodule
