//! The `connectn` command.

fn main() -> std::process::ExitCode {
    connectn::cli::main()
}
