; Expands the key at Z into the schedule at r25:r24. No branch depends on the key.
;
;   Y        the word one key length back     r22  words left in the schedule
;   r18-r21  the latest word                  r26  words left in this key length
;   Z        S-box entry                      r23  round constant

    push r28
    push r29
    movw r28, r24

    ; The schedule begins with the key itself.
    movw r26, r24
    ldi r22, {key_len}
1:  ld r0, Z+
    st X+, r0
    dec r22
    brne 1b

    .irp reg, r21, r20, r19, r18
        ld \reg, -X
    .endr
    ldi r22, 4 * {round_keys} - {key_len} / 4
    ldi r23, 1
    ldi r31, hi8({sbox})

    ; Each key length starts with RotWord, SubWord and the round constant.
2:  mov r0, r18
    mov r30, r19
    lpm r18, Z
    mov r30, r20
    lpm r19, Z
    mov r30, r21
    lpm r20, Z
    mov r30, r0
    lpm r21, Z
    eor r18, r23
    lsl r23
    brcc 3f
    ldi r23, {reduction}    ; only 0x80 carries, and it leaves nothing behind
3:  ldi r26, {key_len} / 4

4:
    .irp reg, r18, r19, r20, r21
        ld r0, Y+
        eor \reg, r0
        std Y+{key_len}-1, \reg
    .endr
    dec r22
    breq 5f
    dec r26
    breq 2b
    .if {key_len} == 32
        ; AES-256 has another SubWord halfway.
        cpi r26, 4
        brne 4b
        .irp reg, r18, r19, r20, r21
            mov r30, \reg
            lpm \reg, Z
        .endr
    .endif
    rjmp 4b

5:  pop r29
    pop r28
