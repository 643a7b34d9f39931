
// A shift register feeds the inputs, and a register takes each output. Without its enable, yosys
// would merge a pipeline's own delay registers into the shift register, and they would go uncounted.
module {{ name }} (input clk, input shift, input din, output {% if shifts_out %}serial{% else %}reg [{{ output_bits - 1 }}:0] dout{% endif %});
{%- if input_bits > 0 %}
    (* keep *) reg [{{ input_bits - 1 }}:0] frames;
    always @(posedge clk) if (shift) frames <= {frames, din};
{%- endif %}
    wire [{{ output_bits - 1 }}:0] move;
{%- if shifts_out %}
    // There are more outputs than pins.
    reg [{{ output_bits - 1 }}:0] dout, leaving;
    always @(posedge clk) leaving <= shift ? {leaving, din} : dout;
    assign serial = leaving[{{ output_bits - 1 }}];
{%- endif %}
    always @(posedge clk) dout <= move;
    {{ module }} dut (
        {{ connections.join(",\n        ") }});
endmodule
