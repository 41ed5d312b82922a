//! Takes the teacher's slides and questions, and the pupils' answers.

use std::collections::BTreeSet;

use super::{Denial, Referee};
use crate::{
    ErrorCode, Event, Floor, MemberId, Request, Slide, SlideMark, table::LABEL_LENGTH,
    text::plain_text,
};

impl Referee {
    pub(super) fn decide_for_class(
        &mut self,
        id: MemberId,
        request: Request,
    ) -> Result<(), Denial> {
        let room = self.room();
        let class = room.table.class().ok_or(ErrorCode::NotNow)?;
        let is_pupil = |id| room.member(id).is_some_and(|member| !member.plays);
        let event = match request {
            Request::Show { .. } | Request::Ask { .. } if is_pupil(id) => {
                return Err(ErrorCode::OrganiserOnly.into());
            }
            Request::Show { slide } => Event::Shown {
                slide: Box::new(checked(*slide)?),
            },
            Request::Ask {
                floor: Floor::Pupil(pupil),
            } if !is_pupil(pupil) => return Err(ErrorCode::NotNow.into()),
            Request::Ask { floor } => Event::Asked { floor },
            Request::Answer { point } if is_pupil(id) && class.asks(id) => {
                let refused =
                    |cause: lian_gomoku::Refusal| Denial(ErrorCode::Refused, cause.to_string());
                class.slide.position.clone().play(point).map_err(refused)?;
                Event::Answered { point }
            }
            _ => return Err(ErrorCode::NotNow.into()),
        };
        self.emit(Some(id), event)
    }
}

fn checked(mut slide: Slide) -> Result<Slide, Denial> {
    let (size, mut marked) = (slide.position.board.size(), BTreeSet::new());
    let is_sound = slide
        .marks
        .iter()
        .all(|&(point, _)| size.contains(point) && marked.insert(point));
    if !is_sound || slide.last.is_some_and(|last| !size.contains(last)) {
        return Err(Denial(
            ErrorCode::Refused,
            "a mark is off the board, or shares its point with another".into(),
        ));
    }
    for (_, mark) in &mut slide.marks {
        if let SlideMark::Label(label) = mark {
            *label = plain_text(label, LABEL_LENGTH)?;
        }
    }
    Ok(slide)
}
