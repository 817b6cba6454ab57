//! Makes the C library's allocator give freed memory back to the system.

#![allow(unsafe_code)]

/// An allocation of this size or more goes back as soon as it is freed. A framebuffer is usually smaller, so its memory is reused.
const LARGE_ALLOCATION_BYTES: libc::c_int = 1 << 20;
/// A thread may keep this much freed memory at the end of its heap.
const MOST_KEPT_BYTES: libc::c_int = 4 << 20;

/// Left to itself, glibc raises both limits whenever a large allocation is freed, until each thread keeps tens of megabytes.
/// A window has a thread for each kind of job, so over an hour it would seem to leak.
pub fn limit_kept_memory() {
    // SAFETY: the call takes only numbers, and locks the allocator itself.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_ALLOCATION_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, MOST_KEPT_BYTES);
    }
}
