//! Today's date as a resource, so that views that show the date update at midnight.

use std::time::Duration;

use bevy::prelude::*;
use jiff::{Timestamp, Zoned, civil::Date};

pub(super) fn plugin(app: &mut App) {
    let is_over = |today: Res<Today>| today.time_left().is_none();
    let start_new_day = |mut today: ResMut<Today>| *today = Today::at(&Zoned::now());
    app.insert_resource(Today::at(&Zoned::now()))
        .add_systems(First, start_new_day.run_if(is_over));
}

#[derive(Resource, Deref)]
pub(crate) struct Today {
    #[deref]
    date: Date,
    end: Timestamp,
}

impl Today {
    /// The day that contains `moment`, in the time zone of `moment`.
    pub(crate) fn at(moment: &Zoned) -> Self {
        let end = moment
            .end_of_day()
            .map_or(Timestamp::MAX, |end| end.timestamp());
        Self {
            date: moment.date(),
            end,
        }
    }

    /// The time until midnight, or `None` once the day is over.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.end.duration_since(Timestamp::now()).try_into().ok()
    }
}
