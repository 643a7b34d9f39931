fn main() -> std::process::ExitCode {
    nimhdl::cli::main()
}
