//! A lock and a way to run on several threads. Without `std` there is one thread.

#[cfg(feature = "std")]
use {alloc::boxed::Box, alloc::vec::Vec, std::sync::PoisonError};

/// A value that one thread at a time may change.
pub struct Lock<T>(
    #[cfg(feature = "std")] std::sync::Mutex<T>,
    #[cfg(not(feature = "std"))] core::cell::RefCell<T>,
);

#[cfg(feature = "std")]
impl<T> Lock<T> {
    pub fn new(value: T) -> Self {
        Self(std::sync::Mutex::new(value))
    }

    /// A panic on another thread reaches the caller anyway, so poison is ignored.
    pub fn lock(&self) -> std::sync::MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(not(feature = "std"))]
impl<T> Lock<T> {
    pub fn new(value: T) -> Self {
        Self(core::cell::RefCell::new(value))
    }

    pub fn lock(&self) -> core::cell::RefMut<'_, T> {
        self.0.borrow_mut()
    }
}

/// How many threads can run at once.
pub fn cores() -> usize {
    #[cfg(feature = "std")]
    return std::thread::available_parallelism().map_or(1, usize::from);
    #[cfg(not(feature = "std"))]
    1
}

/// Runs `own` here and each of `others` on a thread of its own, unless the system refuses one.
#[cfg(feature = "std")]
pub fn together(own: &mut dyn FnMut(), mut others: Vec<Box<dyn FnMut() + Send + '_>>) {
    if others.is_empty() {
        return own();
    }
    std::thread::scope(|scope| {
        for other in &mut others {
            drop(std::thread::Builder::new().spawn_scoped(scope, other));
        }
        own();
    });
}
