//! Checks that a client's level can be dealt for a battle, without letting a hard level delay the
//! checks of other levels.

use std::sync::Arc;

use lian_tiles::{Deal, Level, Unclearable, battle::MOST_CELLS};
use tokio::sync::Semaphore;
use tracing::warn;

use crate::{ErrorCode, helper::HelperThread};

/// Every level gets a short attempt. The few levels that need a long attempt wait in a separate
/// queue, so they delay only each other.
pub(super) struct LevelCheck {
    short: Arc<Semaphore>,
    long: Arc<Semaphore>,
}

impl LevelCheck {
    pub(super) fn new() -> Self {
        Self {
            short: Semaphore::new(2).into(),
            long: Semaphore::new(1).into(),
        }
    }

    pub(super) async fn check(&self, level: &Level) -> Result<(), ErrorCode> {
        let level = Arc::new(level.clone());
        let passes = level.area() <= MOST_CELLS
            && (can_deal(&self.short, &level, Level::deal_quickly).await?
                || can_deal(&self.long, &level, Level::deal).await?);
        passes.then_some(()).ok_or(ErrorCode::BadLevel)
    }
}

async fn can_deal(
    queue: &Arc<Semaphore>,
    level: &Arc<Level>,
    deal: fn(&Level, u64) -> Result<Deal, Unclearable>,
) -> Result<bool, ErrorCode> {
    let (level, permit) = (level.clone(), queue.clone().acquire_owned().await);
    let work = move || {
        // Hold the permit until the work ends, even if the client has disconnected.
        let _permit = permit;
        deal(&level, rand::random()).is_ok()
    };
    let helper = HelperThread::start().map_err(|error| {
        warn!("cannot check a level: {error}");
        ErrorCode::ServerFull
    })?;
    Ok(helper.run(work).await.unwrap_or(false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_ordinary_level_does_not_wait_for_a_hard_one() {
        let check = LevelCheck::new();
        let _hard = check.long.acquire().await.unwrap();
        let level = Level::from_ron(br#"(name: "", layout: ["****", "****"], kinds: 2)"#).unwrap();
        assert_eq!(
            tokio::time::timeout(std::time::Duration::from_secs(60), check.check(&level)).await,
            Ok(Ok(()))
        );
    }
}
