// Most of a short run is the kernel handing out fresh pages, and this allocator asks for large ones.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    nimhdl::cli::main()
}
