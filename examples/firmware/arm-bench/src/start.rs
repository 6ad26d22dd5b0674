//! Each platform's way into the program.

use crate::Qemu;

/// Names the function that is the program. It takes a [`Qemu`].
#[macro_export]
macro_rules! program {
    ($function:expr) => {
        #[unsafe(no_mangle)]
        fn program(qemu: $crate::Qemu) {
            $function(qemu)
        }
    };
}

// SAFETY: `program!` defines it with this signature.
unsafe extern "Rust" {
    safe fn program(qemu: Qemu);
}

fn run() -> ! {
    program(Qemu::connect());
    semihosting::process::exit(0)
}

core::cfg_select! {
    target_os = "linux" => {
        // 32-bit ARM's unwinding tables name a routine in libgcc, though nothing unwinds.
        #[link(name = "gcc_s")]
        #[link(name = "c")]
        unsafe extern "C" {}

        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            run()
        }
    }
    target_arch = "arm" => {
        #[cortex_m_rt::entry]
        fn main() -> ! {
            run()
        }

        #[cortex_m_rt::exception]
        unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
            semihosting::process::abort()
        }
    }
    // For no board: whatever loads the program must give it a stack.
    target_arch = "riscv32" => {
        #[unsafe(no_mangle)]
        extern "C" fn _start() -> ! {
            run()
        }
    }
}
