;; A furnace gets one charcoal for each run that it finishes.
(module
  (memory (export "memory") 2)
  ;; Registered, 1 of them: "ember", Hook, RecipeFinish, 1 machine: "core:furnace". 24 bytes.
  (data (i32.const 0) "\00\01" "\05ember" "\00\0a" "\01\0ccore:furnace")
  ;; Answer, agrees, 1 effect: Insert, "fuel", "core:charcoal", 1. 24 bytes.
  (data (i32.const 32) "\01\01" "\01\02" "\04fuel" "\0dcore:charcoal" "\01")

  (func (export "packwright_abi") (result i32) (i32.const 1))
  (func (export "packwright_request") (param $length i32) (result i32) (i32.const 64))
  (func (export "packwright_call") (result i64)
    ;; A request's first byte is 0 for Start, and 1 for Call.
    (select
      (i64.const 0x20_0000_0018)
      (i64.const 0x00_0000_0018)
      (i32.load8_u (i32.const 64)))))
