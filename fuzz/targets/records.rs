#![no_main]

libfuzzer_sys::fuzz_target!(|bytes| connectn::fuzzing::records(bytes));
