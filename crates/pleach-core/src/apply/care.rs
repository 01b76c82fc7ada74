//! A BDD that agrees with another wherever a care set holds: Coudert and Madre's constrain and restrict.

use pleach_base::Result;

use super::cache::Key;
use super::codes::CARE;
use super::recursion::{self, Glance, Next, Recursion};
use super::{Applier, Reach};
use crate::kind::BddKind;
use crate::store::{Edge, View};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CareOp {
    /// Each assignment takes the value of the nearest one that is cared for.
    Constrain,
    /// The same, but the care set first loses each variable that the function does not ask for there.
    Restrict,
}

#[derive(Clone, Copy)]
pub(super) enum Frame {
    /// The answer to the question is that to the call.
    Passing,
    /// It waits for the low child, with the operands of the high one.
    Low { level: u32, high: [Edge; 2] },
    /// It waits for the high child.
    High { level: u32, low: Edge },
}

impl Recursion for CareOp {
    type Call = [Edge; 2];
    type Frame = Frame;
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, _: View<'_>, [f, care]: [Edge; 2]) -> Glance {
        if f.is_terminal() || care.is_terminal() {
            Glance::Known(f)
        } else if f.node() == care.node() {
            Glance::Known(!(f ^ care))
        } else {
            let key = Key::new(CARE + *self as u32, [f ^ f.complement(), care]);
            Glance::Open(key, f.complement())
        }
    }

    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Frame, Next<[Edge; 2]>)> {
        let (view, [f, care]) = (applier.arena.view(), key.operands);
        let level = view.level(f).min(view.level(care));
        let is_asked = view.level(f) == level;
        let [f_low, f_high] = view.cofactors::<BddKind>(f, level);
        Ok(match view.cofactors::<BddKind>(care, level) {
            [low, high] if !is_asked && *self == Self::Restrict => {
                let either = applier.either::<BddKind>([low, high])?;
                (Frame::Passing, Next::Ask([f, either]))
            }
            [Edge::FALSE, high] => (Frame::Passing, Next::Ask([f_high, high])),
            [low, Edge::FALSE] => (Frame::Passing, Next::Ask([f_low, low])),
            [low, high] => (Frame::Low { level, high: [f_high, high] }, Next::Ask([f_low, low])),
        })
    }

    fn resume(
        &self,
        applier: &mut Applier<'_>,
        _: Key,
        frame: &mut Frame,
        answer: Edge,
    ) -> Result<Next<[Edge; 2]>> {
        Ok(match *frame {
            Frame::Passing => Next::Done(answer),
            Frame::Low { level, high } => {
                *frame = Frame::High { level, low: answer };
                Next::Ask(high)
            }
            Frame::High { level, low } => {
                Next::Done(applier.arena.make_pair::<BddKind>(level, [low, answer])?)
            }
        })
    }
}

impl Applier<'_> {
    pub(crate) fn care_for(&mut self, mut op: CareOp, f: Edge, care: Edge) -> Result<Edge> {
        recursion::run(&mut op, self, [f, care])
    }
}
