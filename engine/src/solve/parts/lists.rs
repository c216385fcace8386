//! Many lists of numbers in one allocation.

use crate::model::failure::Failure;
use crate::support::memory;
use alloc::vec::Vec;

/// Takes the number of a list, and an item for it.
type Add<'a> = &'a mut dyn FnMut(usize, usize);

pub struct Lists {
    /// Where each list begins, and then where the last one ends.
    starts: Vec<usize>,
    items: Vec<usize>,
}

impl Lists {
    /// `count` lists, with the items that `fill` adds, in its order. It is called twice.
    pub fn of(count: usize, fill: &dyn Fn(Add<'_>)) -> Result<Self, Failure> {
        let mut starts: Vec<usize> = memory::zeroed(count + 2)?;
        fill(&mut |list, _| starts[list + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = memory::zeroed(starts[count + 1])?;
        fill(&mut |list, item| {
            items[starts[list + 1]] = item;
            starts[list + 1] += 1;
        });
        starts.pop();
        Ok(Self { starts, items })
    }

    #[inline(always)]
    pub fn get(&self, list: usize) -> &[usize] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }

    /// Reads each list as the successors of a node, and gives each node the number of its strong component.
    /// A component has a greater number than those that it leads to.
    pub fn components(&self) -> Result<Vec<u32>, Failure> {
        const DONE: u32 = u32::MAX;
        struct Frame {
            node: usize,
            next: usize,
            number: u32,
        }
        let count = self.starts.len() - 1;
        let mut components = memory::zeroed(count)?;
        // 0 for a node not yet reached; then the least number that it is known to lead to.
        let mut lowest: Vec<u32> = memory::zeroed(count)?;
        let mut path: Vec<Frame> = memory::with_capacity(count)?;
        let mut active = memory::with_capacity(count)?;
        let mut reached = 0;
        let mut found = 0;
        for root in 0..count {
            let mut entered = (lowest[root] == 0).then_some(root);
            loop {
                if let Some(node) = entered.take() {
                    reached += 1;
                    lowest[node] = reached;
                    active.push(node);
                    path.push(Frame { node, next: 0, number: reached });
                }
                let Some(frame) = path.last_mut() else { break };
                match self.get(frame.node).get(frame.next) {
                    Some(&target) if lowest[target] == 0 => entered = Some(target),
                    Some(&target) => {
                        lowest[frame.node] = lowest[frame.node].min(lowest[target]);
                        frame.next += 1;
                    }
                    None => {
                        if lowest[frame.node] == frame.number {
                            while let Some(node) = active.pop() {
                                lowest[node] = DONE;
                                components[node] = found;
                                if node == frame.node {
                                    break;
                                }
                            }
                            found += 1;
                        }
                        path.pop();
                    }
                }
            }
        }
        Ok(components)
    }
}
