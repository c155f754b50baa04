//! Doing work on several threads, and taking the results in the order of the work.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::thread;

/// How much happens at once.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub jobs: NonZeroUsize,
    /// How many items may be begun while an earlier result has not been taken. This bounds memory.
    pub ahead: usize,
}

/// Turns each item into a result, and gives the results to `take` in order, on this thread, until it breaks.
///
/// Each thread calls `worker` once for a function of its own, which can keep buffers from item to item.
pub fn in_order<T, R: Send, W: FnMut(T) -> R, B>(
    pace: Pace,
    items: impl Iterator<Item = T> + Send,
    worker: impl Fn() -> W + Sync,
    take: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if pace.jobs == NonZeroUsize::MIN {
        return items.map(worker()).try_for_each(take);
    }
    // Whoever takes an item queues a place for its result under the same lock, so the queue is in order.
    let (places, queue) = sync_channel(pace.ahead);
    let source = Mutex::new(Some((items, places)));
    let next = || {
        let mut source = source.lock().ok()?;
        let (mut items, places) = source.take()?;
        let (item, (sender, place)) = (items.next()?, sync_channel(1));
        places.send(place).ok()?;
        *source = Some((items, places));
        Some((item, sender))
    };
    let work = || {
        let mut work = worker();
        while let Some((item, sender)) = next() {
            // Nobody waits for a result after a break.
            sender.send(work(item)).ok();
        }
    };
    thread::scope(|scope| {
        let started = (0..pace.jobs.get()).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).count();
        if started > 0 {
            return queue.into_iter().map_while(|place| place.recv().ok()).try_for_each(take);
        }
        let items = source.lock().ok().and_then(|mut source| source.take()).map(|(items, _)| items);
        items.into_iter().flatten().map(worker()).try_for_each(take)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn pace(jobs: usize) -> Pace {
        Pace { jobs: NonZeroUsize::new(jobs).unwrap(), ahead: 4 }
    }

    #[test]
    fn results_keep_the_order_of_their_items() {
        for jobs in [1, 2, 7] {
            let mut results = Vec::new();
            let uneven = |item: usize| {
                (0..item % 5).for_each(|_| thread::yield_now());
                item
            };
            let flow = in_order(
                pace(jobs),
                0..500,
                || uneven,
                |result| {
                    results.push(result);
                    ControlFlow::<()>::Continue(())
                },
            );
            assert_eq!((flow, results), (ControlFlow::Continue(()), (0..500).collect()));
        }
    }

    #[test]
    fn a_break_ends_endless_work_within_the_bound() {
        let begun = AtomicUsize::new(0);
        let count = |item| {
            begun.fetch_add(1, Ordering::Relaxed);
            item
        };
        let stop = |item| if item == 10 { ControlFlow::Break(item) } else { ControlFlow::Continue(()) };
        assert_eq!(in_order(pace(3), 0.., || count, stop), ControlFlow::Break(10));
        assert!(begun.into_inner() <= 11 + 4);
    }
}
