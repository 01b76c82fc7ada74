//! Choosing the best offers of a depth by a histogram of their ranks, with no sorting.

use super::Offer;

/// The fewest and the most steps that the range of ranks is cut into.
const BUCKETS: (usize, usize) = (128, 2048);

#[derive(Debug, Default)]
pub(super) struct Selector {
    /// By bucket, then by group: first how many offers there are, then how many to take.
    quotas: Vec<u32>,
}

impl Selector {
    /// Sets `chosen` to the places of about the best `width` offers, in order, with at most `cap`
    /// from one group.
    pub(super) fn choose<M>(
        &mut self,
        offers: &[Offer<M>],
        (width, cap): (usize, usize),
        chosen: &mut Vec<u32>,
    ) {
        chosen.clear();
        if offers.len() <= width.min(cap) {
            return chosen.extend(0..offers.len() as u32);
        }
        let (least, most, last_group) = offers.iter().fold((i32::MAX, i32::MIN, 0), |so, offer| {
            (so.0.min(offer.rank), so.1.max(offer.rank), so.2.max(offer.group))
        });
        let groups = usize::from(last_group) + 1;
        let buckets = (offers.len() / groups).clamp(BUCKETS.0, BUCKETS.1);
        let scale = ((buckets as u64) << 32) / (u64::from(most.abs_diff(least)) + 1);
        let place = |offer: &Offer<M>| {
            let bucket = (u64::from(offer.rank.wrapping_sub(least) as u32) * scale) >> 32;
            bucket as usize * groups + usize::from(offer.group)
        };
        self.quotas.clear();
        self.quotas.resize(buckets * groups, 0);
        for offer in offers.iter() {
            self.quotas[place(offer)] += 1;
        }

        let (mut left, mut rooms) = (width.min(offers.len()) as u32, [cap.min(width) as u32; 256]);
        for bucket in self.quotas.chunks_mut(groups) {
            if left == 0 {
                bucket.fill(0);
                continue;
            }
            let wanted: u32 = bucket.iter().zip(&rooms).map(|(&has, &room)| has.min(room)).sum();
            if wanted <= left {
                left -= wanted;
                for (quota, room) in bucket.iter_mut().zip(&mut rooms) {
                    *quota = (*quota).min(*room);
                    *room -= *quota;
                }
            } else {
                for (quota, &room) in bucket.iter_mut().zip(&rooms) {
                    *quota = (*quota).min(room).min(left);
                    left -= *quota;
                }
            }
        }
        // Whether an offer is taken cannot be predicted, so each is written and then counted or not.
        chosen.resize(width.min(offers.len()) + 1, 0);
        let mut count = 0;
        for (index, offer) in (0..).zip(offers) {
            let quota = &mut self.quotas[place(offer)];
            chosen[count] = index;
            count += usize::from(*quota > 0);
            *quota = quota.saturating_sub(1);
        }
        chosen.truncate(count);
    }
}
