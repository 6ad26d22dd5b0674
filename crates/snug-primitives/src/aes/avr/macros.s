; What the two directions share.
;
;   Y   round keys      r0  scratch               r16  rounds left
;   Z   table entry     r1  the field's reduction
;
; The state stays in sixteen registers. Mixing a column is cheapest if it may leave row 0
; swapped with row 1, and row 2 with row 3. The next substitution swaps them back for free.
;
;            after substitution       after loading or mixing
;   row 0    r18  r20  r22  r24       r10  r12  r14  r26
;   row 1    r10  r12  r14  r26       r18  r20  r22  r24
;   row 2    r19  r21  r23  r25       r11  r13  r15  r27
;   row 3    r11  r13  r15  r27       r19  r21  r23  r25
;
; Time is constant: lpm takes three cycles at any address, and the only branch on a secret,
; in aes_double, takes as long either way.

; Takes the round keys at r25:r24, the input at Z and the output at r21:r20.
; Leaves the block in the state, and the output's address on top of the stack.
.macro aes_enter
    .irp reg, r28, r29, r20, r21
        push \reg
    .endr
    movw r28, r24
    ldi r18, {reduction}
    mov r1, r18
    .irp reg, r10, r18, r11, r19, r12, r20, r13, r21, r14, r22, r15, r23, r26, r24, r27, r25
        ld \reg, Z+
    .endr
.endm

; Restores what the compiler relies on, once the output's address has been popped.
.macro aes_leave
    pop r29
    pop r28
    clr r1
.endm

; Multiplies by x in three cycles: the branch takes two if taken, and otherwise one plus the eor.
.macro aes_double reg
    lsl \reg
    brcc 9f
    eor \reg, r1
9:
.endm

; Mixes the column (a, b, c, d) into (b, a, d, c), where a and c are a register pair.
; Three doublings are enough, with u = a + b, v = c + d and w = 2(a + c):
;
;   row 0 = 2u + v + b      row 1 = row 0 + u + w
;   row 2 = 2v + u + d      row 3 = row 2 + v + w
.macro aes_mix a, b, c, d
    mov r0, \a
    eor r0, \c
    aes_double r0           ; w
    eor \a, \b              ; u
    eor \c, \d              ; v
    movw r30, \a
    aes_double r30
    aes_double r31
    eor \b, \c
    eor \b, r30             ; row 0
    eor \d, \a
    eor \d, r31             ; row 2
    eor \a, r0
    eor \a, \b              ; row 1
    eor \c, r0
    eor \c, \d              ; row 3
.endm

; Applies a macro that mixes one column to all four.
.macro aes_mix_columns mix
    \mix r18, r10, r19, r11
    \mix r20, r12, r21, r13
    \mix r22, r14, r23, r15
    \mix r24, r26, r25, r27
.endm

; Looks up a byte, first adding byte number `key` of the round key if that is given.
.macro aes_substitute to, from, key
    .ifb \key
        mov r30, \from
    .else
        ldd r30, Y+\key
        eor r30, \from
    .endif
    lpm \to, Z
.endm
