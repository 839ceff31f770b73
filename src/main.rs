fn main() -> std::process::ExitCode {
    slantscope::cli::main()
}
