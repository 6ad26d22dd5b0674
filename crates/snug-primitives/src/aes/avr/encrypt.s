; Encrypts a block. The loop is entered halfway, which leaves MixColumns out of the last round.

    aes_enter
    rjmp 2f

1:  aes_mix_columns aes_mix

    ; AddRoundKey, SubBytes and ShiftRows at once: each byte lands in the register just vacated.
2:  ldi r31, hi8({table})
    ; Rows 0 and 1.
    aes_substitute r0, r10, 0
    aes_substitute r10, r20, 5
    aes_substitute r20, r12, 4
    aes_substitute r12, r22, 9
    aes_substitute r22, r14, 8
    aes_substitute r14, r24, 13
    aes_substitute r24, r26, 12
    aes_substitute r26, r18, 1
    mov r18, r0
    ; Rows 2 and 3.
    aes_substitute r0, r11, 2
    aes_substitute r11, r25, 15
    aes_substitute r25, r13, 6
    aes_substitute r13, r19, 3
    aes_substitute r19, r15, 10
    aes_substitute r15, r21, 7
    aes_substitute r21, r27, 14
    aes_substitute r27, r23, 11
    mov r23, r0

    adiw r28, 16
    dec r16
    breq 3f
    rjmp 1b                 ; too far for brne

    ; Add the last round key on the way out.
3:  pop r31
    pop r30
    .irp reg, r18, r10, r19, r11, r20, r12, r21, r13, r22, r14, r23, r15, r24, r26, r25, r27
        ld r0, Y+
        eor r0, \reg
        st Z+, r0
    .endr
    aes_leave
