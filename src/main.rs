/// Reading many files means many short-lived buffers, which the system's allocator is slow to give.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    slantscope::cli::main()
}
