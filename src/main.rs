fn main() -> std::process::ExitCode {
    wildcraft::main()
}
