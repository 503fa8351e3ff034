fn main() -> std::process::ExitCode {
    idiots::main()
}
