; Decrypts a block, reading the round keys backwards from their end.

; Adds 4(a + c) to both a and c.
.macro aes_spread a, c
    mov r0, \a
    eor r0, \c
    aes_double r0
    aes_double r0
    eor \a, r0
    eor \c, r0
.endm

; The polynomial of InvMixColumns is that of MixColumns times 4y^2 + 5.
.macro aes_unmix a, b, c, d
    aes_spread \a, \c
    aes_spread \b, \d
    aes_mix \a, \b, \c, \d
.endm

    aes_enter
    .irp reg, r25, r27, r24, r26, r23, r15, r22, r14, r21, r13, r20, r12, r19, r11, r18, r10
        ld r0, -Y
        eor \reg, r0
    .endr
    rjmp 2f

1:  aes_mix_columns aes_unmix

    ; InvShiftRows and InvSubBytes at once: each byte lands in the register just vacated.
2:  ldi r31, hi8({table})
    ; Rows 0 and 1.
    aes_substitute r0, r10
    aes_substitute r10, r24
    aes_substitute r24, r26
    aes_substitute r26, r22
    aes_substitute r22, r14
    aes_substitute r14, r20
    aes_substitute r20, r12
    aes_substitute r12, r18
    mov r18, r0
    ; Rows 2 and 3.
    aes_substitute r0, r11
    aes_substitute r11, r21
    aes_substitute r21, r27
    aes_substitute r27, r19
    aes_substitute r19, r15
    aes_substitute r15, r25
    aes_substitute r25, r13
    aes_substitute r13, r23
    mov r23, r0

    .irp reg, r27, r25, r26, r24, r15, r23, r14, r22, r13, r21, r12, r20, r11, r19, r10, r18
        ld r0, -Y
        eor \reg, r0
    .endr
    dec r16
    breq 3f
    rjmp 1b                 ; too far for brne

3:  pop r31
    pop r30
    .irp reg, r18, r10, r19, r11, r20, r12, r21, r13, r22, r14, r23, r15, r24, r26, r25, r27
        st Z+, \reg
    .endr
    aes_leave

.purgem aes_spread
.purgem aes_unmix
