//! Words that threads share, and running work side by side. Without `std` or atomics there is one thread.

pub use platform::{Word, together};

#[cfg(all(feature = "std", target_has_atomic = "64"))]
mod platform {
    use crate::support::threads;
    use alloc::boxed::Box;
    use alloc::vec::Vec;
    pub use core::sync::atomic::AtomicU64 as Word;

    /// Runs `lead` here, and meanwhile `help` on each of `helpers` for which the system grants a thread.
    pub fn together<H: Send>(helpers: &mut [H], help: &(dyn Fn(&mut H) + Sync), lead: &mut dyn FnMut()) {
        let mut others: Vec<Box<dyn FnMut() + Send>> = Vec::new();
        for helper in helpers {
            others.push(Box::new(move || help(helper)));
        }
        threads::together(lead, others);
    }
}

#[cfg(not(all(feature = "std", target_has_atomic = "64")))]
mod platform {
    use core::sync::atomic::Ordering;

    /// The part of `AtomicU64` that a search uses.
    #[derive(Default)]
    pub struct Word(core::cell::Cell<u64>);

    impl Word {
        pub fn load(&self, _: Ordering) -> u64 {
            self.0.get()
        }

        pub fn store(&self, value: u64, _: Ordering) {
            self.0.set(value);
        }

        pub fn fetch_add(&self, amount: u64, _: Ordering) -> u64 {
            self.0.replace(self.0.get() + amount)
        }

        pub fn compare_exchange(&self, _: u64, new: u64, _: Ordering, _: Ordering) -> Result<u64, u64> {
            Ok(self.0.replace(new))
        }
    }

    pub fn together<H>(_: &mut [H], _: &dyn Fn(&mut H), lead: &mut dyn FnMut()) {
        lead();
    }
}
