//! Disjoint sets, also known as union-find.

/// The numbers below some count, split into sets that can be joined. Each set is a tree, whose root is its lowest member.
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// Each number starts in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The lowest number in the same set as `member`.
    pub fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            if parent == member {
                return member;
            }
            // Skipping a level halves the path for the next search.
            let grandparent = self.parents[parent as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let root_a = self.root(a);
        let root_b = self.root(b);
        self.parents[root_a.max(root_b) as usize] = root_a.min(root_b);
    }
}
