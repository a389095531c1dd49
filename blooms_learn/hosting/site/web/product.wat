;; c = a @ b, for 32-bit floats that lie row by row in Python's own memory: a is n by k, b is k by m, and c has 16 to spare.
;; NumPy has no BLAS in a browser, and its own loop would make the opponent ten times slower.
(module
  (import "python" "memory" (memory 1))
  (func (export "product") (param $a i32) (param $b i32) (param $c i32) (param $n i32) (param $k i32) (param $m i32)
    (local $row i32) (local $column i32) (local $from i32) (local $to i32) (local $at i32) (local $a_end i32)
    (local $factor v128) (local $s0 v128) (local $s1 v128) (local $s2 v128) (local $s3 v128)
    (local.set $row (i32.shl (local.get $m) (i32.const 2))) ;; in bytes, as all offsets are
    (loop $each_row
      (local.set $a_end (i32.add (local.get $a) (i32.shl (local.get $k) (i32.const 2))))
      (local.set $column (i32.const 0))
      (loop $each_sixteen_columns
        ;; Sums for columns beyond the row's end are of whatever lies there, and the next row writes over them.
        (local.set $s0 (local.tee $s1 (local.tee $s2 (local.tee $s3 (v128.const i32x4 0 0 0 0)))))
        (local.set $from (i32.add (local.get $b) (local.get $column)))
        (local.set $at (local.get $a))
        (loop $each_term
          (local.set $factor (v128.load32_splat (local.get $at)))
          (local.set $s0 (f32x4.add (local.get $s0) (f32x4.mul (local.get $factor) (v128.load (local.get $from)))))
          (local.set $s1 (f32x4.add (local.get $s1) (f32x4.mul (local.get $factor) (v128.load offset=16 (local.get $from)))))
          (local.set $s2 (f32x4.add (local.get $s2) (f32x4.mul (local.get $factor) (v128.load offset=32 (local.get $from)))))
          (local.set $s3 (f32x4.add (local.get $s3) (f32x4.mul (local.get $factor) (v128.load offset=48 (local.get $from)))))
          (local.set $from (i32.add (local.get $from) (local.get $row)))
          (br_if $each_term (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $a_end))))
        (local.set $to (i32.add (local.get $c) (local.get $column)))
        (v128.store (local.get $to) (local.get $s0))
        (v128.store offset=16 (local.get $to) (local.get $s1))
        (v128.store offset=32 (local.get $to) (local.get $s2))
        (v128.store offset=48 (local.get $to) (local.get $s3))
        (br_if $each_sixteen_columns (i32.lt_u (local.tee $column (i32.add (local.get $column) (i32.const 64))) (local.get $row))))
      (local.set $a (local.get $a_end))
      (local.set $c (i32.add (local.get $c) (local.get $row)))
      (br_if $each_row (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))))
