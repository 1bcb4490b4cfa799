//! Work that runs off the window's thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::Context;

/// Dropping a job cancels it, so a stale result is never seen.
pub struct Job<T>(Arc<Shared<T>>);

/// The working end of a [`Job`].
pub struct Worker<T>(Arc<Shared<T>>);

struct Shared<T> {
    ctx: Context,
    cancelled: AtomicBool,
    finished: AtomicBool,
    latest: Mutex<Option<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(ctx: &Context, work: impl FnOnce(&Worker<T>) + Send + 'static) -> Self {
        let shared =
            Shared { ctx: ctx.clone(), cancelled: false.into(), finished: false.into(), latest: Mutex::new(None) };
        let worker = Worker(Arc::new(shared));
        let job = Self(Arc::clone(&worker.0));
        std::thread::spawn(move || work(&worker));
        job
    }

    /// The newest result that has not been taken yet.
    pub fn take(&self) -> Option<T> {
        self.0.latest.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// Whether there may be more to take.
    pub fn is_running(&self) -> bool {
        !self.0.finished.load(Ordering::Acquire)
            || self.0.latest.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }
}

impl<T> Job<T> {
    /// Asks the work to stop. What it publishes on its way out can still be taken.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<T> Worker<T> {
    pub fn is_wanted(&self) -> bool {
        !self.0.cancelled.load(Ordering::Relaxed)
    }

    pub fn publish(&self, result: T) {
        *self.0.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        self.0.ctx.request_repaint();
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.0.finished.store(true, Ordering::Release);
        self.0.ctx.request_repaint();
    }
}
