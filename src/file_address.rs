//! Addresses such as `file:///tmp/a%20b.rle`, which file managers copy and drop in place of paths.

/// The bytes of the path, if it is such an address. Any machine that it names is taken to be this one.
pub fn path_in(address: &[u8]) -> Option<Vec<u8>> {
    let rest = address.strip_prefix(b"file:")?;
    let path = match rest.strip_prefix(b"//") {
        Some(machine) => &machine[machine.iter().position(|&byte| byte == b'/')?..],
        None => rest,
    };
    let starts_with_drive = cfg!(windows) && matches!(path, [b'/', _, b':', ..]);
    Some(percent_encoding::percent_decode(&path[usize::from(starts_with_drive)..]).collect())
}
