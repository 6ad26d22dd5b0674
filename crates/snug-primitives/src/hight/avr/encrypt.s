; Encrypts the block at Z into the block at X, under the schedule at r25:r24.
;
;   r18-r25  the state          Y   the next keys      r0  scratch
;   Z        a table's entry    r1  passes left, so it ends as the zero that compiled code expects
;
; The only branch counts passes, and lpm takes 3 cycles at any address, so the time is constant.

; Mixes F(source) and a subkey into target. r31 has already chosen F.
.macro hight_step target, source, key, inner, outer
    mov r30, \source
    lpm r0, Z
    ldd r30, Y+\key
    \inner r0, r30
    \outer \target, r0
.endm

.macro hight_f0_steps keys, x2, x3, x6, x7
    hight_step \x3, \x2, \keys+1, add, eor
    hight_step \x7, \x6, \keys+3, add, eor
.endm

.macro hight_f1_steps keys, x0, x1, x4, x5
    hight_step \x1, \x0, \keys, eor, add
    hight_step \x5, \x4, \keys+2, eor, add
.endm

; No byte moves between rounds: the registers change roles. The second round starts with the
; table that the first ended on.
.macro hight_two_rounds keys, x0, x1, x2, x3, x4, x5, x6, x7
    hight_f0_steps \keys, \x2, \x3, \x6, \x7
    inc r31
    hight_f1_steps \keys, \x0, \x1, \x4, \x5
    hight_f1_steps \keys+4, \x7, \x0, \x3, \x4
    dec r31
    hight_f0_steps \keys+4, \x1, \x2, \x5, \x6
.endm

.macro hight_whiten x0, x2, x4, x6
    ld r0, Y+
    add \x0, r0
    ld r0, Y+
    eor \x2, r0
    ld r0, Y+
    add \x4, r0
    ld r0, Y+
    eor \x6, r0
.endm

    push r28
    push r29
    movw r28, r24
    .irp reg, r18, r19, r20, r21, r22, r23, r24, r25
        ld \reg, Z+
    .endr
    hight_whiten r18, r20, r22, r24
    ldi r31, 4
    mov r1, r31
    ldi r31, hi8({tables})

    ; A pass is eight rounds, after which each register has its first role again.
1:  hight_two_rounds 0, r18, r19, r20, r21, r22, r23, r24, r25
    hight_two_rounds 8, r24, r25, r18, r19, r20, r21, r22, r23
    hight_two_rounds 16, r22, r23, r24, r25, r18, r19, r20, r21
    hight_two_rounds 24, r20, r21, r22, r23, r24, r25, r18, r19
    adiw r28, 32
    dec r1
    breq 2f
    rjmp 1b                 ; too far for brne

    ; The last round does not change the roles, so the block starts at r19.
2:  hight_whiten r19, r21, r23, r25
    .irp reg, r19, r20, r21, r22, r23, r24, r25, r18
        st X+, \reg
    .endr
    pop r29
    pop r28

    ; Assembler macros would outlive this function.
    .irp name, step, f0_steps, f1_steps, two_rounds, whiten
        .purgem hight_\name
    .endr
