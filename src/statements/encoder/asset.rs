//! The model file, as `training/statements/export.py` writes it: a row of arrays, each after its
//! length in bytes. Both start on a cache line, so the arrays are used where they lie.

use bytemuck::Pod;

const SIGNATURE: &[u8] = b"Slantscope statements 1";
const LINE: usize = 64;

const _: () = assert!(cfg!(target_endian = "little"), "the model file is little-endian");

#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../assets/statements.bin"));

/// The arrays not yet taken. The file is part of the program, so a fault in it is a panic.
pub struct Arrays(&'static [u8]);

impl Arrays {
    pub fn built_in() -> Self {
        let mut arrays = Self(&FILE.0);
        assert_eq!(arrays.take::<u8>(), SIGNATURE, "the model file has another format");
        arrays
    }

    pub fn take<T: Pod>(&mut self) -> &'static [T] {
        let (header, rest) = self.0.split_at(LINE);
        let length = bytemuck::pod_read_unaligned::<u32>(&header[..4]) as usize;
        self.0 = &rest[length.next_multiple_of(LINE)..];
        bytemuck::cast_slice(&rest[..length])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
