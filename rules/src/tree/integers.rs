//! What is inferred about each integer: its type, as rustc finds it, and how an `i64` can hold it.
//!
//! The rules are more lenient than Rust: widths may mix, and a count may pass below zero. So each integer is a node,
//! with edges along which values flow, and marks spread over those to answer two questions. Does a `u64` need its top
//! bit, or else its sign? And is this expression Rust at all, so that its width means something?

use crate::types::IntType;

/// What may reach a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);
    pub const NEGATIVE: Self = Self(1);
    /// It is written with a minus sign, which in Rust an unsigned integer cannot be.
    pub const NEGATED: Self = Self(128 | 1);
    /// A number above `i64::MAX`, made by something that works on all the bits.
    pub const HIGH: Self = Self(2);
    /// A constant above `i64::MAX`.
    pub const HIGH_CONSTANT: Self = Self(4 | 2);
    /// A number that might be that large, but is more likely a count: a param, or a product.
    pub const UNBOUNDED: Self = Self(8);
    /// A negative number that a cast has wrapped round.
    const WRAPPED: Self = Self(64);
    /// The marks that only a `u64` or a `usize` can have.
    const WIDE: u8 = Self::HIGH_CONSTANT.0 | Self::UNBOUNDED.0 | Self::WRAPPED.0;
    /// It is made of integers of several types.
    const BLENDED: Self = Self(16);
    /// It is used as an integer of another type.
    const MISUSED: Self = Self(32);

    fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// What passes from one node to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    /// The value.
    Flow,
    /// It is an operand, but does not make the result larger.
    Operand,
    /// It is compared with the other, or bounds it.
    Compared,
    Cast,
    /// The value, in another type that holds it.
    Converted,
    /// From a node to itself: if it might have its top bit, it is taken to.
    Widened,
}

struct Node {
    /// Leads to the node that speaks for all of the same type.
    parent: usize,
    ty: Option<IntType>,
    /// The type that it has if nothing says.
    fallback: IntType,
    /// Whether its type is written, so that it is right whatever is done with it.
    is_declared: bool,
    given: Marks,
    marks: Marks,
}

#[derive(Default)]
pub struct Integers {
    nodes: Vec<Node>,
    edges: Vec<(usize, usize, Edge)>,
}

impl Integers {
    pub fn add(&mut self, ty: Option<IntType>, is_declared: bool) -> usize {
        let parent = self.nodes.len();
        let fallback = IntType::I32;
        self.nodes.push(Node { parent, ty, fallback, is_declared, given: Marks::NONE, marks: Marks::NONE });
        parent
    }

    fn root(&self, mut node: usize) -> usize {
        while self.nodes[node].parent != node {
            node = self.nodes[node].parent;
        }
        node
    }

    /// Its type, if anything has said.
    pub fn known(&self, node: usize) -> Option<IntType> {
        self.nodes[self.root(node)].ty
    }

    pub fn is_declared(&self, node: usize) -> bool {
        self.nodes[node].is_declared
    }

    pub fn type_of(&self, node: usize) -> IntType {
        let root = &self.nodes[self.root(node)];
        root.ty.unwrap_or(root.fallback)
    }

    /// Gives it the type `ty` unless something else says otherwise. That is for text that rustc would not infer.
    pub fn prefer(&mut self, node: usize, ty: IntType) {
        let root = self.root(node);
        if ty.greatest() > self.nodes[root].fallback.greatest() {
            self.nodes[root].fallback = ty;
        }
    }

    pub fn mark(&mut self, node: usize, marks: Marks) {
        self.nodes[node].given.0 |= marks.0;
    }

    /// Adds an edge. Along a [`Flow`](Edge::Flow) or from an [`Operand`](Edge::Operand), Rust wants one type.
    pub fn connect(&mut self, from: usize, to: usize, edge: Edge) {
        self.edges.push((from, to, edge));
        if edge != Edge::Flow && edge != Edge::Operand {
            return;
        }
        match (self.known(from), self.known(to)) {
            (Some(have), Some(wanted)) if have.name != wanted.name => {
                self.mark(from, Marks::MISUSED);
                self.mark(to, Marks(Marks::MISUSED.0 | Marks::BLENDED.0));
            }
            (Some(_), Some(_)) => {}
            (have, wanted) => {
                let [first, second] = [self.root(from), self.root(to)];
                let (older, newer) = (first.min(second), first.max(second));
                self.nodes[newer].parent = older;
                self.nodes[older].ty = have.or(wanted);
                self.prefer(older, self.nodes[newer].fallback);
            }
        }
    }

    /// Adds what `node` can keep of `marks`, and says whether that is new.
    fn reach(&mut self, node: usize, Marks(mut marks): Marks) -> bool {
        let ty = self.type_of(node);
        if Marks(marks).has(Marks::NEGATED) {
            if ty.min < 0 || self.nodes[node].is_declared {
                marks = marks & !Marks::NEGATED.0 | Marks::NEGATIVE.0;
            } else {
                marks |= Marks::BLENDED.0 | Marks::MISUSED.0;
            }
        }
        if !ty.is_wide_unsigned() {
            if ty.min < 0 && marks & (Marks::HIGH.0 | Marks::WRAPPED.0) != 0 {
                marks |= Marks::NEGATIVE.0;
            }
            marks &= !Marks::WIDE;
        }
        let node = &mut self.nodes[node];
        if node.is_declared {
            marks &= !(Marks::BLENDED.0 | Marks::MISUSED.0);
        }
        let is_new = !node.marks.has(Marks(marks));
        node.marks.0 |= marks;
        is_new
    }

    /// Spreads the marks, by all that is known so far.
    pub fn settle(&mut self) {
        for node in 0..self.nodes.len() {
            self.nodes[node].marks = Marks::NONE;
            self.reach(node, self.nodes[node].given);
        }
        let mut has_spread = true;
        while std::mem::take(&mut has_spread) {
            for number in 0..self.edges.len() {
                let (from, to, edge) = self.edges[number];
                has_spread |= self.reach(to, self.passed(from, edge));
                let (from, to, edge) = self.edges[self.edges.len() - 1 - number];
                if matches!(edge, Edge::Flow | Edge::Operand) && self.nodes[to].marks.has(Marks::MISUSED) {
                    has_spread |= self.reach(from, Marks::MISUSED);
                }
            }
        }
    }

    fn passed(&self, from: usize, edge: Edge) -> Marks {
        let marks = self.nodes[from].marks;
        match edge {
            Edge::Flow => Marks(marks.0 & !Marks::MISUSED.0),
            Edge::Operand => Marks(marks.0 & Marks::BLENDED.0),
            Edge::Compared if marks.has(Marks::HIGH_CONSTANT) => Marks::HIGH,
            Edge::Cast if marks.has(Marks::NEGATIVE) && self.type_of(from).min < 0 => Marks::WRAPPED,
            Edge::Cast => Marks(marks.0 & Marks::WIDE),
            Edge::Converted => Marks(marks.0 & (Marks::WIDE | Marks::NEGATIVE.0)),
            Edge::Widened if marks.has(Marks::UNBOUNDED) => Marks::HIGH,
            Edge::Compared | Edge::Widened => Marks::NONE,
        }
    }

    /// Whether it is kept as 64 bits without a sign. Any other integer is kept as an `i64`.
    pub fn is_word(&self, node: usize) -> bool {
        let marks = self.nodes[node].marks;
        let is_negative = marks.has(Marks::NEGATIVE);
        marks.has(Marks::HIGH)
            || marks.has(Marks::WRAPPED) && !(is_negative && marks.has(Marks::BLENDED))
            || marks.has(Marks::UNBOUNDED) && !is_negative
    }

    /// Whether something is seen to give it its top bit.
    pub fn is_high(&self, node: usize) -> bool {
        self.nodes[node].marks.0 & (Marks::HIGH.0 | Marks::WRAPPED.0) != 0
    }

    /// Whether it is in text that mixes widths, which has none to go by.
    pub fn is_mixed(&self, node: usize) -> bool {
        self.nodes[node].marks.0 & (Marks::BLENDED.0 | Marks::MISUSED.0) != 0
    }
}
