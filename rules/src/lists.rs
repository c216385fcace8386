//! Searching and mapping a slice, at little cost to compile.
//!
//! Every user builds this crate unoptimised. There each chain such as `iter().map(…).collect()` is a dozen
//! functions of the standard library, and each method here is one.

/// What an iterator over a slice would do, without the iterator.
pub trait List<'a, T: 'a> {
    /// Whether some item passes `test`.
    fn any(&'a self, test: impl FnMut(&'a T) -> bool) -> bool;

    /// Whether every item passes `test`.
    fn all(&'a self, test: impl FnMut(&'a T) -> bool) -> bool;

    /// The first item that passes `test`.
    fn find(&'a self, test: impl FnMut(&'a T) -> bool) -> Option<&'a T>;

    /// The index of the first.
    fn position(&'a self, test: impl FnMut(&'a T) -> bool) -> Option<usize>;

    /// That of the last.
    fn rposition(&'a self, test: impl FnMut(&'a T) -> bool) -> Option<usize>;

    /// What `convert` makes of each item.
    fn mapped<U>(&'a self, convert: impl FnMut(&'a T) -> U) -> Vec<U>;

    /// What it makes of each index and item.
    fn enumerated<U>(&'a self, convert: impl FnMut(usize, &'a T) -> U) -> Vec<U>;

    /// What it makes of those items of which it makes something.
    fn filter_mapped<U>(&'a self, convert: impl FnMut(&'a T) -> Option<U>) -> Vec<U>;

    /// What it makes of each item, or its first error.
    fn try_mapped<U, E>(&'a self, convert: impl FnMut(&'a T) -> Result<U, E>) -> Result<Vec<U>, E>;
}

impl<'a, T: 'a> List<'a, T> for [T] {
    fn any(&'a self, mut test: impl FnMut(&'a T) -> bool) -> bool {
        let mut rest = self;
        while let [item, after @ ..] = rest {
            if test(item) {
                return true;
            }
            rest = after;
        }
        false
    }

    fn all(&'a self, mut test: impl FnMut(&'a T) -> bool) -> bool {
        let mut rest = self;
        while let [item, after @ ..] = rest
            && test(item)
        {
            rest = after;
        }
        matches!(rest, [])
    }

    fn find(&'a self, mut test: impl FnMut(&'a T) -> bool) -> Option<&'a T> {
        let mut rest = self;
        while let [item, after @ ..] = rest {
            if test(item) {
                return Some(item);
            }
            rest = after;
        }
        None
    }

    fn rposition(&'a self, mut test: impl FnMut(&'a T) -> bool) -> Option<usize> {
        let mut end = self.len();
        while end > 0 && !test(&self[end - 1]) {
            end -= 1;
        }
        end.checked_sub(1)
    }

    fn position(&'a self, mut test: impl FnMut(&'a T) -> bool) -> Option<usize> {
        let mut at = 0;
        while at < self.len() && !test(&self[at]) {
            at += 1;
        }
        if at < self.len() { Some(at) } else { None }
    }

    fn mapped<U>(&'a self, mut convert: impl FnMut(&'a T) -> U) -> Vec<U> {
        let mut converted = Vec::new();
        let mut rest = self;
        while let [item, after @ ..] = rest {
            converted.push(convert(item));
            rest = after;
        }
        converted
    }

    fn enumerated<U>(&'a self, mut convert: impl FnMut(usize, &'a T) -> U) -> Vec<U> {
        let mut converted = Vec::new();
        let mut at = 0;
        while at < self.len() {
            converted.push(convert(at, &self[at]));
            at += 1;
        }
        converted
    }

    fn filter_mapped<U>(&'a self, mut convert: impl FnMut(&'a T) -> Option<U>) -> Vec<U> {
        let mut converted = Vec::new();
        let mut rest = self;
        while let [item, after @ ..] = rest {
            if let Some(item) = convert(item) {
                converted.push(item);
            }
            rest = after;
        }
        converted
    }

    fn try_mapped<U, E>(&'a self, mut convert: impl FnMut(&'a T) -> Result<U, E>) -> Result<Vec<U>, E> {
        let mut converted = Vec::new();
        let mut rest = self;
        while let [item, after @ ..] = rest {
            match convert(item) {
                Ok(item) => converted.push(item),
                Err(error) => return Err(error),
            }
            rest = after;
        }
        Ok(converted)
    }
}

/// What `extend` does with an `Option`.
pub trait PushSome<T> {
    /// Appends `item`, if there is one.
    fn push_some(&mut self, item: Option<T>);
}

impl<T> PushSome<T> for Vec<T> {
    fn push_some(&mut self, item: Option<T>) {
        if let Some(item) = item {
            self.push(item);
        }
    }
}
