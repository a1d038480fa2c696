	.file	"ingot"
	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI0_0:
	.xword	32
	.xword	48
.LCPI0_1:
	.xword	0
	.xword	16
	.text
	.p2align	2
	.type	kept.pack.0,@function
kept.pack.0:
	.cfi_startproc
	mov	x8, xzr
	mov	x9, xzr
	mov	x10, #-4
.LBB0_1:
	add	x11, x1, x9
	add	x12, x0, x8
	add	x10, x10, #4
	prfm	pldl2keep, [x11, #64]
	ldp	q0, q1, [x11]
	prfm	pldl2keep, [x11, #80]
	prfm	pldl2keep, [x11, #96]
	cmp	x10, #12
	ldp	q2, q3, [x11, #32]
	prfm	pldl2keep, [x11, #112]
	and	x11, x9, #0xffffffffffffff00
	add	x9, x9, #64
	add	x8, x8, #16
	add	x11, x12, x11
	zip2	v4.2d, v0.2d, v2.2d
	zip2	v5.2d, v1.2d, v3.2d
	mov	v0.d[1], v2.d[0]
	mov	v1.d[1], v3.d[0]
	trn1	v2.4s, v4.4s, v5.4s
	trn1	v3.4s, v0.4s, v1.4s
	trn2	v0.4s, v0.4s, v1.4s
	trn2	v1.4s, v4.4s, v5.4s
	str	q2, [x11, #128]
	str	q3, [x11]
	str	q0, [x11, #64]
	str	q1, [x11, #192]
	b.lo	.LBB0_1
	movi	v0.2d, #0000000000000000
	adrp	x8, .LCPI0_0
	adrp	x9, .LCPI0_1
	ldr	q1, [x8, :lo12:.LCPI0_0]
	ldr	q2, [x9, :lo12:.LCPI0_1]
	add	x8, x0, #256
	add	x9, x1, #256
	mov	x10, #-1
.LBB0_3:
	dup	v3.2d, x9
	add	x10, x10, #1
	add	x9, x9, #4
	cmp	x10, #3
	add	v4.2d, v3.2d, v2.2d
	add	v3.2d, v3.2d, v1.2d
	fmov	x12, d4
	mov	x11, v4.d[1]
	mov	x13, v3.d[1]
	ldr	s4, [x12]
	fmov	x12, d3
	ld1	{ v4.s }[1], [x11]
	ldr	s3, [x12]
	ld1	{ v3.s }[1], [x13]
	stp	q0, q0, [x8, #32]
	zip1	v3.2d, v4.2d, v3.2d
	stp	q3, q0, [x8], #64
	b.lo	.LBB0_3
	ret
.Lfunc_end0:
	.size	kept.pack.0, .Lfunc_end0-kept.pack.0
	.cfi_endproc

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI1_0:
	.xword	224
	.xword	240
.LCPI1_1:
	.xword	192
	.xword	208
.LCPI1_2:
	.xword	160
	.xword	176
.LCPI1_3:
	.xword	128
	.xword	144
.LCPI1_4:
	.xword	96
	.xword	112
.LCPI1_5:
	.xword	64
	.xword	80
.LCPI1_6:
	.xword	32
	.xword	48
.LCPI1_7:
	.xword	0
	.xword	16
.LCPI1_8:
	.word	4
	.word	5
	.word	6
	.word	7
.LCPI1_9:
	.word	0
	.word	1
	.word	2
	.word	3
.LCPI1_10:
	.word	8
	.word	9
	.word	10
	.word	11
.LCPI1_11:
	.word	12
	.word	13
	.word	14
	.word	15
.LCPI1_12:
	.byte	1
	.byte	2
	.byte	4
	.byte	8
	.byte	16
	.byte	32
	.byte	64
	.byte	128
	.byte	1
	.byte	2
	.byte	4
	.byte	8
	.byte	16
	.byte	32
	.byte	64
	.byte	128
	.text
	.p2align	2
	.type	kept.unpack.0,@function
kept.unpack.0:
	.cfi_startproc
	str	d10, [sp, #-32]!
	.cfi_def_cfa_offset 32
	stp	d9, d8, [sp, #16]
	.cfi_offset b8, -8
	.cfi_offset b9, -16
	.cfi_offset b10, -32
	adrp	x8, .LCPI1_0
	adrp	x9, .LCPI1_1
	dup	v7.2d, x0
	ldr	q0, [x8, :lo12:.LCPI1_0]
	adrp	x8, .LCPI1_3
	adrp	x10, .LCPI1_2
	ldr	q3, [x8, :lo12:.LCPI1_3]
	adrp	x8, .LCPI1_4
	ldr	q1, [x9, :lo12:.LCPI1_1]
	ldr	q4, [x8, :lo12:.LCPI1_4]
	adrp	x8, .LCPI1_6
	adrp	x9, .LCPI1_5
	ldr	q6, [x8, :lo12:.LCPI1_6]
	adrp	x8, .LCPI1_7
	ldr	q2, [x10, :lo12:.LCPI1_2]
	ldr	q5, [x9, :lo12:.LCPI1_5]
	ldr	q16, [x8, :lo12:.LCPI1_7]
	adrp	x8, .LCPI1_8
	adrp	x9, .LCPI1_9
	add	v0.2d, v7.2d, v0.2d
	add	v1.2d, v7.2d, v1.2d
	add	v2.2d, v7.2d, v2.2d
	add	v3.2d, v7.2d, v3.2d
	add	v4.2d, v7.2d, v4.2d
	add	v5.2d, v7.2d, v5.2d
	add	v6.2d, v7.2d, v6.2d
	add	v7.2d, v7.2d, v16.2d
	ldr	q16, [x8, :lo12:.LCPI1_8]
	ldr	q17, [x9, :lo12:.LCPI1_9]
	adrp	x8, .LCPI1_10
	adrp	x9, .LCPI1_11
	adrp	x10, .LCPI1_12
	ldr	q18, [x8, :lo12:.LCPI1_10]
	ldr	q19, [x9, :lo12:.LCPI1_11]
	ldr	q20, [x10, :lo12:.LCPI1_12]
	mov	x12, xzr
	mov	w8, #20
	mov	w9, #16
	b	.LBB1_2
.LBB1_1:
	add	x12, x10, #16
	add	x1, x1, #256
	cbnz	x10, .LBB1_36
.LBB1_2:
	mov	x10, x12
	sub	x12, x8, x12
	mov	x11, xzr
	cmp	x12, #16
	csel	x12, x12, x9, lt
	dup	v21.4s, w12
	lsl	x12, x10, #2
	cmgt	v22.4s, v21.4s, v16.4s
	cmgt	v23.4s, v21.4s, v17.4s
	cmgt	v24.4s, v21.4s, v18.4s
	cmgt	v21.4s, v21.4s, v19.4s
	uzp1	v22.8h, v23.8h, v22.8h
	dup	v23.2d, x12
	uzp1	v21.8h, v24.8h, v21.8h
	shl	v28.2d, v23.2d, #2
	uzp1	v21.16b, v22.16b, v21.16b
	add	v23.2d, v6.2d, v28.2d
	add	v24.2d, v7.2d, v28.2d
	add	v25.2d, v3.2d, v28.2d
	add	v27.2d, v1.2d, v28.2d
	and	v21.16b, v21.16b, v20.16b
	ext	v22.16b, v21.16b, v21.16b, #8
	zip1	v26.16b, v21.16b, v22.16b
	add	v21.2d, v4.2d, v28.2d
	add	v22.2d, v5.2d, v28.2d
	addv	h29, v26.8h
	add	v26.2d, v2.2d, v28.2d
	add	v28.2d, v0.2d, v28.2d
	fmov	w12, s29
	fmov	w13, s29
	b	.LBB1_4
.LBB1_3:
	cmp	x11, #3
	add	x11, x11, #1
	b.hs	.LBB1_1
.LBB1_4:
	dup	v29.2d, x11
	add	x14, x1, x11, lsl #6
	ldp	q9, q8, [x14]
	shl	v30.2d, v29.2d, #2
	ldp	q31, q29, [x14, #32]
	add	v10.2d, v24.2d, v30.2d
	tbnz	w12, #0, .LBB1_20
	tbnz	w13, #1, .LBB1_21
.LBB1_6:
	add	v10.2d, v23.2d, v30.2d
	tbnz	w13, #2, .LBB1_22
.LBB1_7:
	tbnz	w13, #3, .LBB1_23
.LBB1_8:
	add	v9.2d, v22.2d, v30.2d
	tbnz	w13, #4, .LBB1_24
.LBB1_9:
	tbnz	w13, #5, .LBB1_25
.LBB1_10:
	add	v9.2d, v21.2d, v30.2d
	tbnz	w13, #6, .LBB1_26
.LBB1_11:
	tbnz	w13, #7, .LBB1_27
.LBB1_12:
	add	v8.2d, v25.2d, v30.2d
	tbnz	w13, #8, .LBB1_28
.LBB1_13:
	tbnz	w13, #9, .LBB1_29
.LBB1_14:
	add	v8.2d, v26.2d, v30.2d
	tbnz	w13, #10, .LBB1_30
.LBB1_15:
	tbnz	w13, #11, .LBB1_31
.LBB1_16:
	add	v31.2d, v27.2d, v30.2d
	tbnz	w13, #12, .LBB1_32
.LBB1_17:
	tbnz	w13, #13, .LBB1_33
.LBB1_18:
	add	v30.2d, v28.2d, v30.2d
	tbnz	w13, #14, .LBB1_34
.LBB1_19:
	tbz	w13, #15, .LBB1_3
	b	.LBB1_35
.LBB1_20:
	fmov	x14, d10
	str	s9, [x14]
	tbz	w13, #1, .LBB1_6
.LBB1_21:
	mov	x14, v10.d[1]
	st1	{ v9.s }[1], [x14]
	add	v10.2d, v23.2d, v30.2d
	tbz	w13, #2, .LBB1_7
.LBB1_22:
	fmov	x14, d10
	st1	{ v9.s }[2], [x14]
	tbz	w13, #3, .LBB1_8
.LBB1_23:
	mov	x14, v10.d[1]
	st1	{ v9.s }[3], [x14]
	add	v9.2d, v22.2d, v30.2d
	tbz	w13, #4, .LBB1_9
.LBB1_24:
	fmov	x14, d9
	str	s8, [x14]
	tbz	w13, #5, .LBB1_10
.LBB1_25:
	mov	x14, v9.d[1]
	st1	{ v8.s }[1], [x14]
	add	v9.2d, v21.2d, v30.2d
	tbz	w13, #6, .LBB1_11
.LBB1_26:
	fmov	x14, d9
	st1	{ v8.s }[2], [x14]
	tbz	w13, #7, .LBB1_12
.LBB1_27:
	mov	x14, v9.d[1]
	st1	{ v8.s }[3], [x14]
	add	v8.2d, v25.2d, v30.2d
	tbz	w13, #8, .LBB1_13
.LBB1_28:
	fmov	x14, d8
	str	s31, [x14]
	tbz	w13, #9, .LBB1_14
.LBB1_29:
	mov	x14, v8.d[1]
	st1	{ v31.s }[1], [x14]
	add	v8.2d, v26.2d, v30.2d
	tbz	w13, #10, .LBB1_15
.LBB1_30:
	fmov	x14, d8
	st1	{ v31.s }[2], [x14]
	tbz	w13, #11, .LBB1_16
.LBB1_31:
	mov	x14, v8.d[1]
	st1	{ v31.s }[3], [x14]
	add	v31.2d, v27.2d, v30.2d
	tbz	w13, #12, .LBB1_17
.LBB1_32:
	fmov	x14, d31
	str	s29, [x14]
	tbz	w13, #13, .LBB1_18
.LBB1_33:
	mov	x14, v31.d[1]
	st1	{ v29.s }[1], [x14]
	add	v30.2d, v28.2d, v30.2d
	tbz	w13, #14, .LBB1_19
.LBB1_34:
	fmov	x14, d30
	st1	{ v29.s }[2], [x14]
	tbz	w13, #15, .LBB1_3
.LBB1_35:
	mov	x14, v30.d[1]
	st1	{ v29.s }[3], [x14]
	b	.LBB1_3
.LBB1_36:
	ldp	d9, d8, [sp, #16]
	ldr	d10, [sp], #32
	.cfi_def_cfa_offset 0
	.cfi_restore b8
	.cfi_restore b9
	.cfi_restore b10
	ret
.Lfunc_end1:
	.size	kept.unpack.0, .Lfunc_end1-kept.unpack.0
	.cfi_endproc

	.p2align	2
	.type	kept.contraction.0,@function
kept.contraction.0:
	.cfi_startproc
	sub	sp, sp, #304
	.cfi_def_cfa_offset 304
	stp	x29, x30, [sp, #208]
	stp	x28, x27, [sp, #224]
	stp	x26, x25, [sp, #240]
	stp	x24, x23, [sp, #256]
	stp	x22, x21, [sp, #272]
	stp	x20, x19, [sp, #288]
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w21, -24
	.cfi_offset w22, -32
	.cfi_offset w23, -40
	.cfi_offset w24, -48
	.cfi_offset w25, -56
	.cfi_offset w26, -64
	.cfi_offset w27, -72
	.cfi_offset w28, -80
	.cfi_offset w30, -88
	.cfi_offset w29, -96
	ldr	x8, [x0]
	str	x0, [sp, #8]
	ldr	x12, [x8]
	add	x8, x12, x12, lsl #2
	lsl	x8, x8, #2
	cmp	x8, #1
	b.lt	.LBB2_48
	mov	x10, #-6148914691236517206
	add	x8, x12, #11
	eor	x10, x10, #0x8000000000000001
	smulh	x8, x8, x10
	asr	x9, x8, #1
	add	x8, x9, x8, lsr #63
	cmp	x8, #1
	csinc	x8, x8, xzr, gt
	add	x9, x8, x12
	sub	x9, x9, #1
	sdiv	x8, x9, x8
	add	x8, x8, #5
	smulh	x8, x8, x10
	add	x8, x8, x8, lsr #63
	cmp	x8, #1
	csinc	x8, x8, xzr, gt
	cmp	x12, #1
	b.lt	.LBB2_48
	ldr	x11, [sp, #8]
	mov	x13, xzr
	str	x12, [sp, #40]
	ldr	x10, [x11, #72]
	ldr	x9, [x11, #8]
	str	x10, [sp, #144]
	ldp	x10, x14, [x11, #80]
	str	x9, [sp, #200]
	add	x9, x8, x8, lsl #1
	ldr	x11, [x11, #96]
	str	x10, [sp, #120]
	lsl	x10, x8, #9
	lsl	x9, x9, #1
	sub	x8, x10, x8, lsl #5
	stp	x9, x14, [sp, #24]
	str	x8, [sp, #16]
	b	.LBB2_4
.LBB2_3:
	ldp	x12, x11, [sp, #40]
	ldr	x13, [sp, #56]
	ldr	x8, [sp, #16]
	cmp	x13, x12
	add	x11, x11, x8
	b.ge	.LBB2_48
.LBB2_4:
	ldr	x8, [sp, #24]
	ldr	x15, [sp, #32]
	mov	x26, xzr
	stp	x13, xzr, [sp, #128]
	add	x9, x13, x8
	add	x8, x13, x8
	cmp	x9, x12
	stp	x11, x8, [sp, #48]
	csel	x14, x9, x12, lt
	mov	x9, #-6148914691236517206
	sub	x10, x14, x13
	eor	x9, x9, #0x8000000000000001
	str	x14, [sp, #152]
	add	x8, x10, #5
	cmp	x10, #1
	smulh	x8, x8, x9
	add	x8, x8, x8, lsr #63
	add	x9, x8, #63
	sdiv	x8, x9, x8
	mov	w9, #32
	stp	x11, x8, [sp, #96]
	mov	w8, #16
	csel	x9, x9, x8, eq
	lsl	x8, x9, #2
	str	x9, [sp, #80]
	stp	x10, x8, [sp, #64]
	b	.LBB2_6
.LBB2_5:
	ldp	x9, x26, [sp, #80]
	ldr	x8, [sp, #136]
	ldr	x10, [sp, #96]
	sub	x8, x8, x9
	cmp	x26, #19
	str	x8, [sp, #136]
	ldr	x8, [sp, #72]
	add	x10, x10, x8
	add	x15, x15, x8
	str	x10, [sp, #96]
	b.gt	.LBB2_3
.LBB2_6:
	add	x9, x26, x9
	mov	w8, #20
	cmp	x9, #20
	str	x9, [sp, #88]
	csel	x27, x9, x8, lt
	ldr	x9, [sp, #128]
	add	x8, x26, #16
	cmp	x26, #3
	csel	x8, xzr, x8, gt
	cmp	x14, x9
	b.le	.LBB2_5
	ldr	x11, [sp, #120]
	lsr	x9, x8, #4
	lsr	x10, x26, #4
	mov	w12, #192
	ldr	x13, [sp, #64]
	ldr	x16, [sp, #96]
	add	x8, x11, x8, lsl #2
	ldr	x20, [sp, #128]
	madd	x8, x9, x12, x8
	add	x9, x11, x26, lsl #2
	cmp	x13, #1
	madd	x9, x10, x12, x9
	str	x8, [sp, #112]
	sub	x8, x27, x26
	stp	x9, x15, [sp, #168]
	mov	w9, #32
	ccmp	x8, x9, #0, eq
	cset	w9, eq
	cmp	x13, #2
	ccmp	x8, #16, #0, eq
	cset	w8, eq
	stp	w8, w9, [sp, #160]
	b	.LBB2_9
.LBB2_8:
	ldr	x20, [sp, #184]
	add	x16, x16, #480
	cmp	x20, x14
	b.ge	.LBB2_5
.LBB2_9:
	add	x9, x20, #6
	ldr	x8, [sp, #144]
	cmp	x9, x14
	add	x22, x8, x20, lsl #4
	add	x8, x20, #6
	csel	x19, x9, x14, lt
	ldr	w9, [sp, #164]
	stp	x8, x16, [sp, #184]
	mov	x8, x26
	cbnz	w9, .LBB2_12
	ldr	w9, [sp, #160]
	cbnz	w9, .LBB2_13
.LBB2_11:
	cmp	x8, x27
	b.lt	.LBB2_14
	b	.LBB2_43
.LBB2_12:
	ldr	x1, [sp, #168]
	ldr	x2, [sp, #200]
	mov	x0, x22
	bl	kept.tile_f32_1x32.0
	mov	x8, x27
	ldr	w9, [sp, #160]
	cbz	w9, .LBB2_11
.LBB2_13:
	ldr	x1, [sp, #168]
	ldr	x2, [sp, #200]
	mov	x0, x22
	bl	kept.tile_f32_2x16.0
	mov	x8, x27
	cmp	x8, x27
	b.ge	.LBB2_43
.LBB2_14:
	ldr	x9, [sp, #128]
	mov	x10, #-6148914691236517206
	ldr	x11, [sp, #104]
	eor	x10, x10, #0x8000000000000001
	sub	x21, x19, x20
	sub	x9, x20, x9
	cmp	x11, #64
	smulh	x9, x9, x10
	mov	w10, #64
	csel	x23, x11, x10, lt
	ldr	x11, [sp, #112]
	ldr	x10, [sp, #136]
	add	x10, x10, x8
	add	x9, x9, x9, lsr #63
	mul	x9, x9, x23
	add	x24, x11, x9, lsl #2
	ldr	x9, [sp, #200]
	add	x25, x9, x10, lsl #2
	ldr	x9, [sp, #120]
	add	x28, x9, x8, lsl #2
	b	.LBB2_17
.LBB2_15:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_1x16.0
.LBB2_16:
	add	x8, x29, #37
	add	x25, x25, #64
	add	x28, x28, #64
	cmp	x8, x27
	b.ge	.LBB2_43
.LBB2_17:
	lsr	x9, x8, #4
	mov	w10, #192
	sub	x29, x8, #21
	cmn	x29, #5
	madd	x1, x9, x10, x28
	b.lt	.LBB2_23
	cmp	x21, #3
	b.gt	.LBB2_28
	cmp	x21, #1
	b.eq	.LBB2_36
	cmp	x21, #2
	b.eq	.LBB2_39
	cmp	x21, #3
	b.ne	.LBB2_16
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_3x4.0
	b	.LBB2_16
.LBB2_23:
	cmp	x21, #3
	b.gt	.LBB2_32
	cmp	x21, #1
	b.eq	.LBB2_15
	cmp	x21, #2
	b.eq	.LBB2_40
	cmp	x21, #3
	b.ne	.LBB2_16
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_3x16.0
	b	.LBB2_16
.LBB2_28:
	cmp	x21, #4
	b.eq	.LBB2_37
	cmp	x21, #5
	b.eq	.LBB2_41
	cmp	x21, #6
	b.ne	.LBB2_16
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_6x4.0
	b	.LBB2_16
.LBB2_32:
	cmp	x21, #4
	b.eq	.LBB2_38
	cmp	x21, #5
	b.eq	.LBB2_42
	cmp	x21, #6
	b.ne	.LBB2_16
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_6x16.0
	b	.LBB2_16
.LBB2_36:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_1x4.0
	b	.LBB2_16
.LBB2_37:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_4x4.0
	b	.LBB2_16
.LBB2_38:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_4x16.0
	b	.LBB2_16
.LBB2_39:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_2x4.0
	b	.LBB2_16
.LBB2_40:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_2x16.1
	b	.LBB2_16
.LBB2_41:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_5x4.0
	b	.LBB2_16
.LBB2_42:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_5x16.0
	b	.LBB2_16
.LBB2_43:
	ldp	x16, x8, [sp, #192]
	cmp	x19, x20
	ldr	x14, [sp, #152]
	ldr	x15, [sp, #176]
	mov	x9, x16
	b.gt	.LBB2_45
	b	.LBB2_8
.LBB2_44:
	add	x20, x20, #1
	add	x9, x9, #80
	add	x8, x8, #192
	cmp	x20, x19
	b.ge	.LBB2_8
.LBB2_45:
	cmp	x27, x26
	b.le	.LBB2_44
	mov	x10, x8
	mov	x11, x15
	mov	x12, x9
	mov	x13, x26
.LBB2_47:
	ldr	q0, [x10], #16
	add	x13, x13, #4
	ldr	q1, [x11], #16
	cmp	x13, x27
	fadd	v0.4s, v0.4s, v1.4s
	str	q0, [x12], #16
	b.lt	.LBB2_47
	b	.LBB2_44
.LBB2_48:
	ldr	x11, [sp, #8]
	ldr	x0, [x11, #56]
	cbz	x0, .LBB2_50
	ldr	x8, [x11]
	mov	w9, #180
	mov	x10, #400
	ldr	x1, [x11, #64]
	ldr	x8, [x8]
	mul	x2, x8, x9
	mov	w9, #96
	madd	x3, x8, x9, x10
	ldr	x8, [x0]
	blr	x8
.LBB2_50:
	ldp	x20, x19, [sp, #288]
	ldp	x22, x21, [sp, #272]
	ldp	x24, x23, [sp, #256]
	ldp	x26, x25, [sp, #240]
	ldp	x28, x27, [sp, #224]
	ldp	x29, x30, [sp, #208]
	add	sp, sp, #304
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w22
	.cfi_restore w23
	.cfi_restore w24
	.cfi_restore w25
	.cfi_restore w26
	.cfi_restore w27
	.cfi_restore w28
	.cfi_restore w30
	.cfi_restore w29
	ret
.Lfunc_end2:
	.size	kept.contraction.0, .Lfunc_end2-kept.contraction.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_1x32.0,@function
kept.tile_f32_1x32.0:
	.cfi_startproc
	mov	x8, x0
	movi	v0.2d, #0000000000000000
	movi	v1.2d, #0000000000000000
	ldp	q16, q17, [x1]
	movi	v2.2d, #0000000000000000
	ldp	q18, q19, [x1, #32]
	movi	v3.2d, #0000000000000000
	ldp	q20, q21, [x1, #256]
	movi	v4.2d, #0000000000000000
	ldp	q22, q23, [x1, #288]
	movi	v5.2d, #0000000000000000
	ld1r	{ v24.4s }, [x8], #4
	movi	v6.2d, #0000000000000000
	movi	v7.2d, #0000000000000000
	fmla	v0.4s, v16.4s, v24.4s
	fmla	v1.4s, v17.4s, v24.4s
	ldr	s16, [x8]
	fmla	v2.4s, v18.4s, v24.4s
	ldp	q17, q18, [x1, #64]
	fmla	v3.4s, v19.4s, v24.4s
	fmla	v4.4s, v20.4s, v24.4s
	fmla	v5.4s, v21.4s, v24.4s
	fmla	v6.4s, v22.4s, v24.4s
	fmla	v7.4s, v23.4s, v24.4s
	ldp	q19, q20, [x1, #96]
	ldp	q21, q22, [x1, #320]
	fmla	v0.4s, v17.4s, v16.s[0]
	fmla	v1.4s, v18.4s, v16.s[0]
	ldp	q17, q18, [x1, #352]
	fmla	v2.4s, v19.4s, v16.s[0]
	fmla	v3.4s, v20.4s, v16.s[0]
	fmla	v4.4s, v21.4s, v16.s[0]
	fmla	v5.4s, v22.4s, v16.s[0]
	fmla	v6.4s, v17.4s, v16.s[0]
	fmla	v7.4s, v18.4s, v16.s[0]
	ldp	s16, s21, [x0, #8]
	ldp	q17, q18, [x1, #128]
	ldp	q19, q20, [x1, #160]
	fmla	v0.4s, v17.4s, v16.s[0]
	ldp	q17, q22, [x1, #384]
	fmla	v1.4s, v18.4s, v16.s[0]
	ldp	q18, q23, [x1, #416]
	fmla	v3.4s, v20.4s, v16.s[0]
	fmla	v2.4s, v19.4s, v16.s[0]
	fmla	v4.4s, v17.4s, v16.s[0]
	ldp	q19, q17, [x1, #192]
	fmla	v6.4s, v18.4s, v16.s[0]
	ldp	q20, q18, [x1, #224]
	fmla	v5.4s, v22.4s, v16.s[0]
	fmla	v7.4s, v23.4s, v16.s[0]
	fmla	v0.4s, v19.4s, v21.s[0]
	fmla	v1.4s, v17.4s, v21.s[0]
	ldp	q16, q17, [x1, #448]
	fmla	v3.4s, v18.4s, v21.s[0]
	ldp	q18, q19, [x1, #480]
	fmla	v2.4s, v20.4s, v21.s[0]
	fmla	v4.4s, v16.4s, v21.s[0]
	fmla	v5.4s, v17.4s, v21.s[0]
	stp	q0, q1, [x2]
	fmla	v6.4s, v18.4s, v21.s[0]
	fmla	v7.4s, v19.4s, v21.s[0]
	stp	q2, q3, [x2, #32]
	stp	q4, q5, [x2, #64]
	stp	q6, q7, [x2, #96]
	ret
.Lfunc_end3:
	.size	kept.tile_f32_1x32.0, .Lfunc_end3-kept.tile_f32_1x32.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_2x16.0,@function
kept.tile_f32_2x16.0:
	.cfi_startproc
	mov	x8, x0
	movi	v0.2d, #0000000000000000
	movi	v1.2d, #0000000000000000
	movi	v2.2d, #0000000000000000
	movi	v3.2d, #0000000000000000
	movi	v4.2d, #0000000000000000
	ldp	q16, q17, [x1]
	movi	v5.2d, #0000000000000000
	ldp	q18, q19, [x1, #32]
	movi	v6.2d, #0000000000000000
	ld1r	{ v20.4s }, [x8], #4
	movi	v7.2d, #0000000000000000
	fmla	v0.4s, v16.4s, v20.4s
	fmla	v1.4s, v17.4s, v20.4s
	fmla	v2.4s, v18.4s, v20.4s
	fmla	v3.4s, v19.4s, v20.4s
	ldp	s21, s20, [x0, #16]
	fmla	v4.4s, v16.4s, v21.s[0]
	fmla	v5.4s, v17.4s, v21.s[0]
	fmla	v6.4s, v18.4s, v21.s[0]
	fmla	v7.4s, v19.4s, v21.s[0]
	ldr	s18, [x8]
	ldp	q16, q17, [x1, #64]
	ldp	q19, q21, [x1, #96]
	fmla	v0.4s, v16.4s, v18.s[0]
	fmla	v1.4s, v17.4s, v18.s[0]
	fmla	v2.4s, v19.4s, v18.s[0]
	fmla	v3.4s, v21.4s, v18.s[0]
	fmla	v4.4s, v16.4s, v20.s[0]
	fmla	v5.4s, v17.4s, v20.s[0]
	fmla	v6.4s, v19.4s, v20.s[0]
	fmla	v7.4s, v21.4s, v20.s[0]
	ldp	s18, s22, [x0, #8]
	ldp	q16, q17, [x1, #128]
	ldp	q19, q20, [x1, #160]
	ldp	s21, s24, [x0, #24]
	fmla	v0.4s, v16.4s, v18.s[0]
	fmla	v1.4s, v17.4s, v18.s[0]
	fmla	v2.4s, v19.4s, v18.s[0]
	fmla	v3.4s, v20.4s, v18.s[0]
	fmla	v4.4s, v16.4s, v21.s[0]
	fmla	v5.4s, v17.4s, v21.s[0]
	fmla	v6.4s, v19.4s, v21.s[0]
	fmla	v7.4s, v20.4s, v21.s[0]
	ldp	q23, q18, [x1, #192]
	ldp	q16, q17, [x1, #224]
	fmla	v0.4s, v23.4s, v22.s[0]
	fmla	v1.4s, v18.4s, v22.s[0]
	fmla	v2.4s, v16.4s, v22.s[0]
	fmla	v3.4s, v17.4s, v22.s[0]
	fmla	v4.4s, v23.4s, v24.s[0]
	fmla	v5.4s, v18.4s, v24.s[0]
	fmla	v6.4s, v16.4s, v24.s[0]
	fmla	v7.4s, v17.4s, v24.s[0]
	stp	q0, q1, [x2]
	stp	q2, q3, [x2, #32]
	stp	q4, q5, [x2, #192]
	stp	q6, q7, [x2, #224]
	ret
.Lfunc_end4:
	.size	kept.tile_f32_2x16.0, .Lfunc_end4-kept.tile_f32_2x16.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_6x4.0,@function
kept.tile_f32_6x4.0:
	.cfi_startproc
	movi	v0.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	movi	v1.2d, #0000000000000000
	ldp	s4, s18, [x0]
	movi	v2.2d, #0000000000000000
	ldr	q6, [x1]
	movi	v3.2d, #0000000000000000
	ldr	s7, [x0, #16]
	ldp	s16, s19, [x0, #32]
	ldr	s17, [x0, #48]
	fmla	v0.4s, v6.4s, v4.s[0]
	movi	v4.2d, #0000000000000000
	movi	v5.2d, #0000000000000000
	fmla	v1.4s, v6.4s, v7.s[0]
	ldr	s7, [x0, #64]
	lsl	x8, x4, #1
	fmla	v2.4s, v6.4s, v16.s[0]
	fmla	v3.4s, v6.4s, v17.s[0]
	ldr	s16, [x0, #80]
	prfm	pldl2keep, [x3, x4]
	ldr	q17, [x1, #64]
	fmla	v4.4s, v6.4s, v7.s[0]
	ldr	s7, [x0, #20]
	fmla	v5.4s, v6.4s, v16.s[0]
	ldr	s6, [x0, #52]
	fmla	v0.4s, v17.4s, v18.s[0]
	fmla	v1.4s, v17.4s, v7.s[0]
	fmla	v2.4s, v17.4s, v19.s[0]
	ldr	s7, [x0, #84]
	fmla	v3.4s, v17.4s, v6.s[0]
	ldr	s6, [x0, #68]
	prfm	pldl2keep, [x3, x8]
	ldr	q16, [x1, #128]
	ldr	s18, [x0, #8]
	ldr	s19, [x0, #40]
	fmla	v4.4s, v17.4s, v6.s[0]
	ldr	s6, [x0, #24]
	fmla	v5.4s, v17.4s, v7.s[0]
	add	x8, x8, x4
	fmla	v0.4s, v16.4s, v18.s[0]
	fmla	v2.4s, v16.4s, v19.s[0]
	fmla	v1.4s, v16.4s, v6.s[0]
	ldr	s6, [x0, #56]
	ldr	s7, [x0, #72]
	ldr	s17, [x0, #88]
	prfm	pldl2keep, [x3, x8]
	ldr	q18, [x1, #192]
	fmla	v3.4s, v16.4s, v6.s[0]
	ldr	s6, [x0, #28]
	fmla	v4.4s, v16.4s, v7.s[0]
	ldr	s7, [x0, #44]
	fmla	v5.4s, v16.4s, v17.s[0]
	ldr	s19, [x0, #12]
	fmla	v1.4s, v18.4s, v6.s[0]
	ldr	s6, [x0, #60]
	fmla	v2.4s, v18.4s, v7.s[0]
	ldr	s7, [x0, #76]
	fmla	v0.4s, v18.4s, v19.s[0]
	fmla	v3.4s, v18.4s, v6.s[0]
	ldr	s6, [x0, #92]
	fmla	v4.4s, v18.4s, v7.s[0]
	fmla	v5.4s, v18.4s, v6.s[0]
	str	q1, [x2, #192]
	str	q0, [x2]
	str	q2, [x2, #384]
	str	q3, [x2, #576]
	str	q4, [x2, #768]
	str	q5, [x2, #960]
	ret
.Lfunc_end5:
	.size	kept.tile_f32_6x4.0, .Lfunc_end5-kept.tile_f32_6x4.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_5x4.0,@function
kept.tile_f32_5x4.0:
	.cfi_startproc
	movi	v0.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	movi	v1.2d, #0000000000000000
	ldp	s4, s17, [x0]
	movi	v2.2d, #0000000000000000
	ldr	q5, [x1]
	ldp	s6, s18, [x0, #16]
	ldr	s7, [x0, #32]
	movi	v3.2d, #0000000000000000
	lsl	x8, x4, #1
	fmla	v0.4s, v5.4s, v4.s[0]
	movi	v4.2d, #0000000000000000
	fmla	v1.4s, v5.4s, v6.s[0]
	fmla	v2.4s, v5.4s, v7.s[0]
	ldr	s6, [x0, #48]
	ldr	s7, [x0, #64]
	prfm	pldl2keep, [x3, x4]
	ldr	q16, [x1, #64]
	fmla	v4.4s, v5.4s, v6.s[0]
	fmla	v3.4s, v5.4s, v7.s[0]
	ldr	s5, [x0, #36]
	fmla	v1.4s, v16.4s, v18.s[0]
	ldr	s6, [x0, #68]
	fmla	v0.4s, v16.4s, v17.s[0]
	fmla	v2.4s, v16.4s, v5.s[0]
	ldr	s5, [x0, #52]
	prfm	pldl2keep, [x3, x8]
	ldr	q7, [x1, #128]
	ldr	s18, [x0, #40]
	ldr	s17, [x0, #8]
	fmla	v4.4s, v16.4s, v5.s[0]
	ldr	s5, [x0, #24]
	fmla	v3.4s, v16.4s, v6.s[0]
	ldr	s6, [x0, #72]
	add	x8, x8, x4
	fmla	v0.4s, v7.4s, v17.s[0]
	fmla	v1.4s, v7.4s, v5.s[0]
	fmla	v2.4s, v7.4s, v18.s[0]
	ldr	s5, [x0, #56]
	prfm	pldl2keep, [x3, x8]
	ldr	q16, [x1, #192]
	ldr	s17, [x0, #12]
	fmla	v4.4s, v7.4s, v5.s[0]
	ldr	s5, [x0, #28]
	fmla	v3.4s, v7.4s, v6.s[0]
	ldr	s6, [x0, #44]
	fmla	v0.4s, v16.4s, v17.s[0]
	fmla	v1.4s, v16.4s, v5.s[0]
	ldr	s5, [x0, #60]
	fmla	v2.4s, v16.4s, v6.s[0]
	ldr	s6, [x0, #76]
	fmla	v4.4s, v16.4s, v5.s[0]
	fmla	v3.4s, v16.4s, v6.s[0]
	str	q0, [x2]
	str	q1, [x2, #192]
	str	q2, [x2, #384]
	str	q4, [x2, #576]
	str	q3, [x2, #768]
	ret
.Lfunc_end6:
	.size	kept.tile_f32_5x4.0, .Lfunc_end6-kept.tile_f32_5x4.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_4x4.0,@function
kept.tile_f32_4x4.0:
	.cfi_startproc
	movi	v0.2d, #0000000000000000
	movi	v1.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	ldr	q4, [x1]
	ldr	s5, [x0]
	movi	v2.2d, #0000000000000000
	movi	v3.2d, #0000000000000000
	ldr	s6, [x0, #16]
	ldr	s7, [x0, #32]
	lsl	x8, x4, #1
	fmla	v0.4s, v4.4s, v5.s[0]
	ldr	s5, [x0, #48]
	fmla	v1.4s, v4.4s, v6.s[0]
	prfm	pldl2keep, [x3, x4]
	ldr	q6, [x1, #64]
	fmla	v2.4s, v4.4s, v7.s[0]
	ldr	s7, [x0, #4]
	fmla	v3.4s, v4.4s, v5.s[0]
	ldr	s4, [x0, #20]
	ldr	s5, [x0, #36]
	fmla	v0.4s, v6.4s, v7.s[0]
	ldr	s7, [x0, #52]
	fmla	v1.4s, v6.4s, v4.s[0]
	prfm	pldl2keep, [x3, x8]
	ldr	q4, [x1, #128]
	fmla	v2.4s, v6.4s, v5.s[0]
	ldr	s5, [x0, #8]
	fmla	v3.4s, v6.4s, v7.s[0]
	ldr	s6, [x0, #24]
	ldr	s7, [x0, #40]
	add	x8, x8, x4
	fmla	v0.4s, v4.4s, v5.s[0]
	ldr	s5, [x0, #56]
	fmla	v1.4s, v4.4s, v6.s[0]
	prfm	pldl2keep, [x3, x8]
	ldr	q6, [x1, #192]
	fmla	v2.4s, v4.4s, v7.s[0]
	fmla	v3.4s, v4.4s, v5.s[0]
	ldr	s4, [x0, #28]
	ldr	s7, [x0, #12]
	ldr	s5, [x0, #44]
	fmla	v1.4s, v6.4s, v4.s[0]
	ldr	s4, [x0, #60]
	fmla	v0.4s, v6.4s, v7.s[0]
	fmla	v2.4s, v6.4s, v5.s[0]
	fmla	v3.4s, v6.4s, v4.s[0]
	str	q0, [x2]
	str	q1, [x2, #192]
	str	q2, [x2, #384]
	str	q3, [x2, #576]
	ret
.Lfunc_end7:
	.size	kept.tile_f32_4x4.0, .Lfunc_end7-kept.tile_f32_4x4.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_3x4.0,@function
kept.tile_f32_3x4.0:
	.cfi_startproc
	movi	v0.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	movi	v1.2d, #0000000000000000
	ldr	q3, [x1]
	ldr	s4, [x0]
	movi	v2.2d, #0000000000000000
	ldr	s5, [x0, #16]
	lsl	x8, x4, #1
	fmla	v0.4s, v3.4s, v4.s[0]
	ldr	s4, [x0, #32]
	prfm	pldl2keep, [x3, x4]
	fmla	v1.4s, v3.4s, v5.s[0]
	ldr	q5, [x1, #64]
	fmla	v2.4s, v3.4s, v4.s[0]
	ldr	s3, [x0, #4]
	ldr	s4, [x0, #20]
	fmla	v0.4s, v5.4s, v3.s[0]
	ldr	s3, [x0, #36]
	prfm	pldl2keep, [x3, x8]
	fmla	v1.4s, v5.4s, v4.s[0]
	ldr	q4, [x1, #128]
	add	x8, x8, x4
	fmla	v2.4s, v5.4s, v3.s[0]
	ldr	s3, [x0, #8]
	ldr	s5, [x0, #24]
	fmla	v0.4s, v4.4s, v3.s[0]
	ldr	s3, [x0, #40]
	prfm	pldl2keep, [x3, x8]
	fmla	v1.4s, v4.4s, v5.s[0]
	ldr	q5, [x1, #192]
	fmla	v2.4s, v4.4s, v3.s[0]
	ldr	s3, [x0, #12]
	ldr	s4, [x0, #28]
	fmla	v0.4s, v5.4s, v3.s[0]
	ldr	s3, [x0, #44]
	fmla	v1.4s, v5.4s, v4.s[0]
	fmla	v2.4s, v5.4s, v3.s[0]
	str	q0, [x2]
	str	q1, [x2, #192]
	str	q2, [x2, #384]
	ret
.Lfunc_end8:
	.size	kept.tile_f32_3x4.0, .Lfunc_end8-kept.tile_f32_3x4.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_2x4.0,@function
kept.tile_f32_2x4.0:
	.cfi_startproc
	movi	v0.2d, #0000000000000000
	movi	v1.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	ldr	q2, [x1]
	ldr	s3, [x0]
	ldr	s4, [x0, #16]
	prfm	pldl2keep, [x3, x4]
	lsl	x8, x4, #1
	fmla	v0.4s, v2.4s, v3.s[0]
	fmla	v1.4s, v2.4s, v4.s[0]
	ldr	q2, [x1, #64]
	ldr	s3, [x0, #4]
	ldr	s4, [x0, #20]
	prfm	pldl2keep, [x3, x8]
	add	x8, x8, x4
	fmla	v0.4s, v2.4s, v3.s[0]
	fmla	v1.4s, v2.4s, v4.s[0]
	ldr	q2, [x1, #128]
	ldr	s3, [x0, #8]
	ldr	s4, [x0, #24]
	prfm	pldl2keep, [x3, x8]
	fmla	v0.4s, v2.4s, v3.s[0]
	fmla	v1.4s, v2.4s, v4.s[0]
	ldr	q2, [x1, #192]
	ldr	s3, [x0, #12]
	ldr	s4, [x0, #28]
	fmla	v0.4s, v2.4s, v3.s[0]
	fmla	v1.4s, v2.4s, v4.s[0]
	str	q0, [x2]
	str	q1, [x2, #192]
	ret
.Lfunc_end9:
	.size	kept.tile_f32_2x4.0, .Lfunc_end9-kept.tile_f32_2x4.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_1x4.0,@function
kept.tile_f32_1x4.0:
	.cfi_startproc
	movi	v0.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	ldr	q1, [x1]
	ldr	s2, [x0]
	prfm	pldl2keep, [x3, x4]
	lsl	x8, x4, #1
	fmla	v0.4s, v1.4s, v2.s[0]
	ldr	q1, [x1, #64]
	ldr	s2, [x0, #4]
	prfm	pldl2keep, [x3, x8]
	add	x8, x8, x4
	fmla	v0.4s, v1.4s, v2.s[0]
	ldr	q1, [x1, #128]
	ldr	s2, [x0, #8]
	prfm	pldl2keep, [x3, x8]
	fmla	v0.4s, v1.4s, v2.s[0]
	ldr	q1, [x1, #192]
	ldr	s2, [x0, #12]
	fmla	v0.4s, v1.4s, v2.s[0]
	str	q0, [x2]
	ret
.Lfunc_end10:
	.size	kept.tile_f32_1x4.0, .Lfunc_end10-kept.tile_f32_1x4.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_6x16.0,@function
kept.tile_f32_6x16.0:
	.cfi_startproc
	sub	sp, sp, #272
	.cfi_def_cfa_offset 272
	stp	d15, d14, [sp, #192]
	stp	d13, d12, [sp, #208]
	stp	d11, d10, [sp, #224]
	stp	d9, d8, [sp, #240]
	str	x29, [sp, #256]
	.cfi_offset w29, -16
	.cfi_offset b8, -24
	.cfi_offset b9, -32
	.cfi_offset b10, -40
	.cfi_offset b11, -48
	.cfi_offset b12, -56
	.cfi_offset b13, -64
	.cfi_offset b14, -72
	.cfi_offset b15, -80
	mov	x8, x0
	movi	v7.2d, #0000000000000000
	movi	v6.2d, #0000000000000000
	movi	v5.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	movi	v17.2d, #0000000000000000
	ldp	q1, q2, [x1]
	movi	v18.2d, #0000000000000000
	ldp	q3, q0, [x1, #32]
	movi	v19.2d, #0000000000000000
	ld1r	{ v4.4s }, [x8], #4
	movi	v22.2d, #0000000000000000
	movi	v16.2d, #0000000000000000
	ldr	s21, [x0, #16]
	ldr	s31, [x0, #48]
	movi	v24.2d, #0000000000000000
	movi	v25.2d, #0000000000000000
	movi	v26.2d, #0000000000000000
	fmla	v7.4s, v2.4s, v4.4s
	fmla	v6.4s, v3.4s, v4.4s
	movi	v27.2d, #0000000000000000
	fmla	v5.4s, v0.4s, v4.4s
	fmla	v17.4s, v1.4s, v4.4s
	ldr	s4, [x0, #32]
	fmla	v18.4s, v2.4s, v21.s[0]
	fmla	v19.4s, v3.4s, v21.s[0]
	movi	v28.2d, #0000000000000000
	fmla	v22.4s, v1.4s, v4.s[0]
	fmla	v16.4s, v1.4s, v21.s[0]
	movi	v29.2d, #0000000000000000
	mov	v13.16b, v7.16b
	mov	v12.16b, v6.16b
	movi	v6.2d, #0000000000000000
	mov	v9.16b, v5.16b
	movi	v5.2d, #0000000000000000
	movi	v7.2d, #0000000000000000
	mov	v23.16b, v18.16b
	movi	v18.2d, #0000000000000000
	mov	v10.16b, v19.16b
	mov	v11.16b, v22.16b
	mov	v20.16b, v16.16b
	movi	v16.2d, #0000000000000000
	fmla	v6.4s, v0.4s, v21.s[0]
	movi	v30.2d, #0000000000000000
	ldr	s8, [x0, #80]
	fmla	v5.4s, v2.4s, v4.s[0]
	fmla	v7.4s, v3.4s, v4.s[0]
	fmla	v18.4s, v1.4s, v31.s[0]
	fmla	v28.4s, v1.4s, v8.s[0]
	fmla	v16.4s, v0.4s, v4.s[0]
	ldr	s4, [x0, #64]
	fmla	v29.4s, v2.4s, v8.s[0]
	mov	v19.16b, v6.16b
	movi	v6.2d, #0000000000000000
	fmla	v30.4s, v3.4s, v8.s[0]
	mov	v22.16b, v5.16b
	mov	v21.16b, v7.16b
	movi	v5.2d, #0000000000000000
	movi	v7.2d, #0000000000000000
	fmla	v24.4s, v1.4s, v4.s[0]
	fmla	v25.4s, v2.4s, v4.s[0]
	fmla	v26.4s, v3.4s, v4.s[0]
	fmla	v27.4s, v0.4s, v4.s[0]
	prfm	pldl2keep, [x3, x4]
	fmla	v6.4s, v2.4s, v31.s[0]
	ldr	s4, [x8]
	lsl	x8, x4, #1
	fmla	v5.4s, v3.4s, v31.s[0]
	ldp	q3, q1, [x1, #64]
	fmla	v7.4s, v0.4s, v31.s[0]
	movi	v31.2d, #0000000000000000
	fmla	v17.4s, v3.4s, v4.s[0]
	fmla	v13.4s, v1.4s, v4.s[0]
	mov	v14.16b, v5.16b
	mov	v5.16b, v9.16b
	fmla	v31.4s, v0.4s, v8.s[0]
	ldp	q2, q0, [x1, #96]
	ldr	s8, [x0, #20]
	fmla	v12.4s, v2.4s, v4.s[0]
	fmla	v5.4s, v0.4s, v4.s[0]
	ldr	s4, [x0, #36]
	fmla	v20.4s, v3.4s, v8.s[0]
	fmla	v23.4s, v1.4s, v8.s[0]
	fmla	v10.4s, v2.4s, v8.s[0]
	fmla	v19.4s, v0.4s, v8.s[0]
	ldr	s8, [x0, #52]
	fmla	v11.4s, v3.4s, v4.s[0]
	fmla	v22.4s, v1.4s, v4.s[0]
	fmla	v21.4s, v2.4s, v4.s[0]
	fmla	v16.4s, v0.4s, v4.s[0]
	ldr	s4, [x0, #68]
	fmla	v18.4s, v3.4s, v8.s[0]
	fmla	v6.4s, v1.4s, v8.s[0]
	fmla	v14.4s, v2.4s, v8.s[0]
	fmla	v7.4s, v0.4s, v8.s[0]
	ldr	s8, [x0, #84]
	fmla	v25.4s, v1.4s, v4.s[0]
	fmla	v26.4s, v2.4s, v4.s[0]
	str	q16, [sp, #144]
	fmla	v28.4s, v3.4s, v8.s[0]
	fmla	v29.4s, v1.4s, v8.s[0]
	stp	q10, q6, [sp, #48]
	fmla	v30.4s, v2.4s, v8.s[0]
	fmla	v31.4s, v0.4s, v8.s[0]
	stp	q22, q14, [sp, #80]
	fmla	v24.4s, v3.4s, v4.s[0]
	mov	v3.16b, v12.16b
	stp	q21, q7, [sp, #112]
	fmla	v27.4s, v0.4s, v4.s[0]
	mov	v4.16b, v13.16b
	stp	q18, q11, [sp, #160]
	prfm	pldl2keep, [x3, x8]
	ldr	s1, [x0, #8]
	ldp	q9, q11, [x1, #128]
	ldr	s2, [x0, #24]
	ldp	q10, q8, [x1, #160]
	add	x8, x8, x4
	ldr	s14, [x0, #40]
	ldr	s13, [x0, #56]
	ldr	s12, [x0, #72]
	fmla	v20.4s, v9.4s, v2.s[0]
	fmla	v23.4s, v11.4s, v2.s[0]
	fmla	v5.4s, v8.4s, v1.s[0]
	fmla	v3.4s, v10.4s, v1.s[0]
	fmla	v17.4s, v9.4s, v1.s[0]
	fmla	v4.4s, v11.4s, v1.s[0]
	fmla	v19.4s, v8.4s, v2.s[0]
	fmla	v24.4s, v9.4s, v12.s[0]
	mov	v1.16b, v20.16b
	str	q23, [sp, #32]
	ldr	s23, [x0, #88]
	mov	v6.16b, v5.16b
	prfm	pldl2keep, [x3, x8]
	ldr	s0, [x0, #12]
	ldp	q22, q20, [x1, #224]
	ldr	q5, [sp, #48]
	ldp	q15, q21, [x1, #192]
	str	q19, [sp, #48]
	fmla	v5.4s, v10.4s, v2.s[0]
	ldr	s7, [x0, #44]
	ldr	s16, [x0, #60]
	fmla	v3.4s, v22.4s, v0.s[0]
	fmla	v6.4s, v20.4s, v0.s[0]
	ldr	s19, [x0, #76]
	fmla	v17.4s, v15.4s, v0.s[0]
	fmla	v4.4s, v21.4s, v0.s[0]
	ldr	s18, [x0, #92]
	mov	v2.16b, v1.16b
	ldr	q1, [sp, #80]
	fmla	v25.4s, v11.4s, v12.s[0]
	fmla	v26.4s, v10.4s, v12.s[0]
	fmla	v27.4s, v8.4s, v12.s[0]
	ldr	x29, [sp, #256]
	stp	q3, q6, [sp]
	ldr	s6, [x0, #28]
	ldr	q3, [sp, #176]
	ldr	q0, [sp]
	stp	q17, q4, [x2]
	ldr	q17, [sp, #144]
	fmla	v3.4s, v9.4s, v14.s[0]
	fmla	v1.4s, v11.4s, v14.s[0]
	ldr	q4, [sp, #32]
	str	q0, [x2, #32]
	ldr	q0, [sp, #112]
	fmla	v17.4s, v8.4s, v14.s[0]
	fmla	v2.4s, v15.4s, v6.s[0]
	fmla	v4.4s, v21.4s, v6.s[0]
	fmla	v0.4s, v10.4s, v14.s[0]
	ldr	q14, [sp, #48]
	fmla	v5.4s, v22.4s, v6.s[0]
	fmla	v28.4s, v9.4s, v23.s[0]
	fmla	v29.4s, v11.4s, v23.s[0]
	fmla	v14.4s, v20.4s, v6.s[0]
	ldr	q6, [sp, #16]
	fmla	v30.4s, v10.4s, v23.s[0]
	stp	q2, q4, [x2, #192]
	ldr	q2, [sp, #160]
	ldr	q4, [sp, #64]
	str	q6, [x2, #48]
	ldr	q6, [sp, #128]
	fmla	v31.4s, v8.4s, v23.s[0]
	fmla	v2.4s, v9.4s, v13.s[0]
	fmla	v4.4s, v11.4s, v13.s[0]
	stp	q5, q14, [x2, #224]
	ldr	q5, [sp, #96]
	fmla	v6.4s, v8.4s, v13.s[0]
	fmla	v3.4s, v15.4s, v7.s[0]
	fmla	v1.4s, v21.4s, v7.s[0]
	fmla	v5.4s, v10.4s, v13.s[0]
	fmla	v0.4s, v22.4s, v7.s[0]
	fmla	v17.4s, v20.4s, v7.s[0]
	fmla	v2.4s, v15.4s, v16.s[0]
	fmla	v4.4s, v21.4s, v16.s[0]
	fmla	v6.4s, v20.4s, v16.s[0]
	fmla	v24.4s, v15.4s, v19.s[0]
	fmla	v25.4s, v21.4s, v19.s[0]
	stp	q3, q1, [x2, #384]
	fmla	v5.4s, v22.4s, v16.s[0]
	fmla	v26.4s, v22.4s, v19.s[0]
	fmla	v27.4s, v20.4s, v19.s[0]
	fmla	v28.4s, v15.4s, v18.s[0]
	stp	q0, q17, [x2, #416]
	fmla	v29.4s, v21.4s, v18.s[0]
	fmla	v30.4s, v22.4s, v18.s[0]
	stp	q2, q4, [x2, #576]
	fmla	v31.4s, v20.4s, v18.s[0]
	ldp	d9, d8, [sp, #240]
	ldp	d11, d10, [sp, #224]
	stp	q5, q6, [x2, #608]
	ldp	d13, d12, [sp, #208]
	stp	q24, q25, [x2, #768]
	ldp	d15, d14, [sp, #192]
	stp	q26, q27, [x2, #800]
	stp	q28, q29, [x2, #960]
	stp	q30, q31, [x2, #992]
	add	sp, sp, #272
	.cfi_def_cfa_offset 0
	.cfi_restore w29
	.cfi_restore b8
	.cfi_restore b9
	.cfi_restore b10
	.cfi_restore b11
	.cfi_restore b12
	.cfi_restore b13
	.cfi_restore b14
	.cfi_restore b15
	ret
.Lfunc_end11:
	.size	kept.tile_f32_6x16.0, .Lfunc_end11-kept.tile_f32_6x16.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_5x16.0,@function
kept.tile_f32_5x16.0:
	.cfi_startproc
	sub	sp, sp, #112
	.cfi_def_cfa_offset 112
	stp	d15, d14, [sp, #48]
	stp	d13, d12, [sp, #64]
	stp	d11, d10, [sp, #80]
	stp	d9, d8, [sp, #96]
	.cfi_offset b8, -8
	.cfi_offset b9, -16
	.cfi_offset b10, -24
	.cfi_offset b11, -32
	.cfi_offset b12, -40
	.cfi_offset b13, -48
	.cfi_offset b14, -56
	.cfi_offset b15, -64
	mov	x8, x0
	movi	v16.2d, #0000000000000000
	movi	v17.2d, #0000000000000000
	movi	v3.2d, #0000000000000000
	movi	v1.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	movi	v2.2d, #0000000000000000
	movi	v6.2d, #0000000000000000
	movi	v4.2d, #0000000000000000
	movi	v0.2d, #0000000000000000
	ldp	q29, q30, [x1]
	ldp	q31, q28, [x1, #32]
	movi	v5.2d, #0000000000000000
	ld1r	{ v7.4s }, [x8], #4
	ldr	s18, [x0, #16]
	movi	v19.2d, #0000000000000000
	ldr	s27, [x0, #32]
	movi	v20.2d, #0000000000000000
	fmla	v2.4s, v29.4s, v18.s[0]
	fmla	v6.4s, v30.4s, v18.s[0]
	movi	v21.2d, #0000000000000000
	fmla	v16.4s, v29.4s, v7.4s
	fmla	v17.4s, v30.4s, v7.4s
	movi	v22.2d, #0000000000000000
	fmla	v3.4s, v31.4s, v7.4s
	fmla	v1.4s, v28.4s, v7.4s
	movi	v7.2d, #0000000000000000
	fmla	v4.4s, v31.4s, v18.s[0]
	fmla	v0.4s, v28.4s, v18.s[0]
	movi	v18.2d, #0000000000000000
	fmla	v5.4s, v29.4s, v27.s[0]
	movi	v23.2d, #0000000000000000
	movi	v24.2d, #0000000000000000
	movi	v25.2d, #0000000000000000
	movi	v26.2d, #0000000000000000
	fmla	v19.4s, v28.4s, v27.s[0]
	fmla	v7.4s, v30.4s, v27.s[0]
	ldr	s8, [x0, #48]
	ldr	s9, [x0, #64]
	fmla	v18.4s, v31.4s, v27.s[0]
	movi	v27.2d, #0000000000000000
	prfm	pldl2keep, [x3, x4]
	fmla	v20.4s, v29.4s, v8.s[0]
	fmla	v21.4s, v30.4s, v8.s[0]
	fmla	v22.4s, v31.4s, v8.s[0]
	fmla	v23.4s, v28.4s, v8.s[0]
	ldr	s8, [x8]
	fmla	v24.4s, v29.4s, v9.s[0]
	fmla	v25.4s, v30.4s, v9.s[0]
	lsl	x8, x4, #1
	fmla	v26.4s, v31.4s, v9.s[0]
	ldp	q31, q29, [x1, #64]
	fmla	v27.4s, v28.4s, v9.s[0]
	ldp	q30, q28, [x1, #96]
	ldr	s9, [x0, #20]
	fmla	v16.4s, v31.4s, v8.s[0]
	fmla	v17.4s, v29.4s, v8.s[0]
	fmla	v3.4s, v30.4s, v8.s[0]
	fmla	v1.4s, v28.4s, v8.s[0]
	ldr	s8, [x0, #36]
	fmla	v0.4s, v28.4s, v9.s[0]
	fmla	v2.4s, v31.4s, v9.s[0]
	fmla	v6.4s, v29.4s, v9.s[0]
	fmla	v4.4s, v30.4s, v9.s[0]
	ldr	s9, [x0, #52]
	fmla	v5.4s, v31.4s, v8.s[0]
	fmla	v7.4s, v29.4s, v8.s[0]
	fmla	v18.4s, v30.4s, v8.s[0]
	fmla	v19.4s, v28.4s, v8.s[0]
	ldr	s8, [x0, #68]
	str	q0, [sp, #32]
	fmla	v20.4s, v31.4s, v9.s[0]
	fmla	v21.4s, v29.4s, v9.s[0]
	fmla	v22.4s, v30.4s, v9.s[0]
	fmla	v23.4s, v28.4s, v9.s[0]
	prfm	pldl2keep, [x3, x8]
	fmla	v26.4s, v30.4s, v8.s[0]
	ldp	s9, s0, [x0, #8]
	fmla	v27.4s, v28.4s, v8.s[0]
	ldp	q30, q28, [x1, #160]
	fmla	v24.4s, v31.4s, v8.s[0]
	fmla	v25.4s, v29.4s, v8.s[0]
	ldr	s15, [x0, #24]
	ldp	q29, q31, [x1, #128]
	add	x8, x8, x4
	fmla	v1.4s, v28.4s, v9.s[0]
	prfm	pldl2keep, [x3, x8]
	fmla	v3.4s, v30.4s, v9.s[0]
	ldp	q14, q13, [x1, #224]
	fmla	v4.4s, v30.4s, v15.s[0]
	fmla	v2.4s, v29.4s, v15.s[0]
	fmla	v6.4s, v31.4s, v15.s[0]
	fmla	v16.4s, v29.4s, v9.s[0]
	fmla	v17.4s, v31.4s, v9.s[0]
	fmla	v1.4s, v13.4s, v0.s[0]
	ldp	q11, q12, [x1, #192]
	fmla	v3.4s, v14.4s, v0.s[0]
	stp	q6, q2, [sp]
	ldr	q6, [sp, #32]
	fmla	v16.4s, v11.4s, v0.s[0]
	fmla	v17.4s, v12.4s, v0.s[0]
	ldr	s0, [x0, #28]
	fmla	v6.4s, v28.4s, v15.s[0]
	str	q1, [sp, #32]
	ldp	s10, s15, [x0, #40]
	fmla	v4.4s, v14.4s, v0.s[0]
	ldp	s9, s2, [x0, #56]
	ldp	s8, s1, [x0, #72]
	stp	q16, q17, [x2]
	fmla	v5.4s, v29.4s, v10.s[0]
	fmla	v7.4s, v31.4s, v10.s[0]
	fmla	v18.4s, v30.4s, v10.s[0]
	fmla	v19.4s, v28.4s, v10.s[0]
	fmla	v20.4s, v29.4s, v9.s[0]
	fmla	v21.4s, v31.4s, v9.s[0]
	fmla	v22.4s, v30.4s, v9.s[0]
	fmla	v23.4s, v28.4s, v9.s[0]
	fmla	v24.4s, v29.4s, v8.s[0]
	fmla	v25.4s, v31.4s, v8.s[0]
	fmla	v26.4s, v30.4s, v8.s[0]
	fmla	v27.4s, v28.4s, v8.s[0]
	ldp	q17, q16, [sp]
	fmla	v6.4s, v13.4s, v0.s[0]
	fmla	v5.4s, v11.4s, v15.s[0]
	fmla	v7.4s, v12.4s, v15.s[0]
	fmla	v18.4s, v14.4s, v15.s[0]
	fmla	v19.4s, v13.4s, v15.s[0]
	fmla	v16.4s, v11.4s, v0.s[0]
	fmla	v17.4s, v12.4s, v0.s[0]
	ldr	q0, [sp, #32]
	fmla	v20.4s, v11.4s, v2.s[0]
	fmla	v21.4s, v12.4s, v2.s[0]
	stp	q4, q6, [x2, #224]
	fmla	v22.4s, v14.4s, v2.s[0]
	fmla	v23.4s, v13.4s, v2.s[0]
	stp	q3, q0, [x2, #32]
	fmla	v24.4s, v11.4s, v1.s[0]
	fmla	v25.4s, v12.4s, v1.s[0]
	stp	q5, q7, [x2, #384]
	fmla	v26.4s, v14.4s, v1.s[0]
	fmla	v27.4s, v13.4s, v1.s[0]
	stp	q16, q17, [x2, #192]
	ldp	d9, d8, [sp, #96]
	stp	q18, q19, [x2, #416]
	ldp	d11, d10, [sp, #80]
	stp	q20, q21, [x2, #576]
	ldp	d13, d12, [sp, #64]
	stp	q22, q23, [x2, #608]
	ldp	d15, d14, [sp, #48]
	stp	q24, q25, [x2, #768]
	stp	q26, q27, [x2, #800]
	add	sp, sp, #112
	.cfi_def_cfa_offset 0
	.cfi_restore b8
	.cfi_restore b9
	.cfi_restore b10
	.cfi_restore b11
	.cfi_restore b12
	.cfi_restore b13
	.cfi_restore b14
	.cfi_restore b15
	ret
.Lfunc_end12:
	.size	kept.tile_f32_5x16.0, .Lfunc_end12-kept.tile_f32_5x16.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_4x16.0,@function
kept.tile_f32_4x16.0:
	.cfi_startproc
	str	d12, [sp, #-48]!
	.cfi_def_cfa_offset 48
	stp	d11, d10, [sp, #16]
	stp	d9, d8, [sp, #32]
	.cfi_offset b8, -8
	.cfi_offset b9, -16
	.cfi_offset b10, -24
	.cfi_offset b11, -32
	.cfi_offset b12, -48
	mov	x8, x0
	movi	v3.2d, #0000000000000000
	movi	v5.2d, #0000000000000000
	movi	v4.2d, #0000000000000000
	movi	v0.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	ldp	q25, q26, [x1]
	movi	v2.2d, #0000000000000000
	ldp	q27, q24, [x1, #32]
	movi	v1.2d, #0000000000000000
	ld1r	{ v6.4s }, [x8], #4
	movi	v7.2d, #0000000000000000
	ldr	s23, [x0, #16]
	movi	v16.2d, #0000000000000000
	movi	v17.2d, #0000000000000000
	movi	v18.2d, #0000000000000000
	movi	v19.2d, #0000000000000000
	movi	v20.2d, #0000000000000000
	fmla	v3.4s, v25.4s, v6.4s
	fmla	v5.4s, v26.4s, v6.4s
	movi	v22.2d, #0000000000000000
	fmla	v4.4s, v27.4s, v6.4s
	fmla	v0.4s, v24.4s, v6.4s
	movi	v6.2d, #0000000000000000
	fmla	v2.4s, v25.4s, v23.s[0]
	fmla	v1.4s, v26.4s, v23.s[0]
	movi	v21.2d, #0000000000000000
	fmla	v7.4s, v24.4s, v23.s[0]
	ldr	s28, [x0, #32]
	ldr	s29, [x0, #48]
	prfm	pldl2keep, [x3, x4]
	fmla	v6.4s, v27.4s, v23.s[0]
	movi	v23.2d, #0000000000000000
	fmla	v16.4s, v25.4s, v28.s[0]
	fmla	v17.4s, v26.4s, v28.s[0]
	fmla	v18.4s, v27.4s, v28.s[0]
	fmla	v19.4s, v24.4s, v28.s[0]
	fmla	v20.4s, v25.4s, v29.s[0]
	fmla	v22.4s, v27.4s, v29.s[0]
	ldp	q27, q28, [x1, #96]
	fmla	v23.4s, v24.4s, v29.s[0]
	ldp	q25, q24, [x1, #64]
	fmla	v21.4s, v26.4s, v29.s[0]
	ldr	s26, [x8]
	ldr	s29, [x0, #20]
	lsl	x8, x4, #1
	fmla	v3.4s, v25.4s, v26.s[0]
	fmla	v5.4s, v24.4s, v26.s[0]
	fmla	v4.4s, v27.4s, v26.s[0]
	fmla	v0.4s, v28.4s, v26.s[0]
	ldr	s26, [x0, #36]
	fmla	v2.4s, v25.4s, v29.s[0]
	fmla	v1.4s, v24.4s, v29.s[0]
	fmla	v6.4s, v27.4s, v29.s[0]
	fmla	v7.4s, v28.4s, v29.s[0]
	ldr	s29, [x0, #52]
	fmla	v16.4s, v25.4s, v26.s[0]
	fmla	v17.4s, v24.4s, v26.s[0]
	prfm	pldl2keep, [x3, x8]
	fmla	v18.4s, v27.4s, v26.s[0]
	fmla	v19.4s, v28.4s, v26.s[0]
	add	x8, x8, x4
	fmla	v20.4s, v25.4s, v29.s[0]
	fmla	v21.4s, v24.4s, v29.s[0]
	fmla	v22.4s, v27.4s, v29.s[0]
	ldp	q25, q27, [x1, #128]
	ldp	s30, s10, [x0, #8]
	fmla	v23.4s, v28.4s, v29.s[0]
	ldp	q26, q24, [x1, #160]
	ldr	s29, [x0, #40]
	ldp	s8, s11, [x0, #24]
	ldp	s28, s12, [x0, #56]
	fmla	v3.4s, v25.4s, v30.s[0]
	fmla	v5.4s, v27.4s, v30.s[0]
	fmla	v4.4s, v26.4s, v30.s[0]
	prfm	pldl2keep, [x3, x8]
	fmla	v0.4s, v24.4s, v30.s[0]
	fmla	v2.4s, v25.4s, v8.s[0]
	ldp	q30, q31, [x1, #192]
	fmla	v1.4s, v27.4s, v8.s[0]
	fmla	v6.4s, v26.4s, v8.s[0]
	fmla	v7.4s, v24.4s, v8.s[0]
	ldp	q9, q8, [x1, #224]
	fmla	v16.4s, v25.4s, v29.s[0]
	fmla	v17.4s, v27.4s, v29.s[0]
	fmla	v18.4s, v26.4s, v29.s[0]
	fmla	v19.4s, v24.4s, v29.s[0]
	fmla	v20.4s, v25.4s, v28.s[0]
	fmla	v21.4s, v27.4s, v28.s[0]
	fmla	v22.4s, v26.4s, v28.s[0]
	fmla	v23.4s, v24.4s, v28.s[0]
	fmla	v3.4s, v30.4s, v10.s[0]
	fmla	v5.4s, v31.4s, v10.s[0]
	fmla	v4.4s, v9.4s, v10.s[0]
	fmla	v0.4s, v8.4s, v10.s[0]
	ldr	s10, [x0, #44]
	fmla	v2.4s, v30.4s, v11.s[0]
	fmla	v1.4s, v31.4s, v11.s[0]
	fmla	v6.4s, v9.4s, v11.s[0]
	fmla	v7.4s, v8.4s, v11.s[0]
	fmla	v16.4s, v30.4s, v10.s[0]
	fmla	v17.4s, v31.4s, v10.s[0]
	fmla	v18.4s, v9.4s, v10.s[0]
	stp	q3, q5, [x2]
	fmla	v19.4s, v8.4s, v10.s[0]
	fmla	v20.4s, v30.4s, v12.s[0]
	stp	q4, q0, [x2, #32]
	fmla	v21.4s, v31.4s, v12.s[0]
	fmla	v22.4s, v9.4s, v12.s[0]
	stp	q2, q1, [x2, #192]
	fmla	v23.4s, v8.4s, v12.s[0]
	ldp	d9, d8, [sp, #32]
	ldp	d11, d10, [sp, #16]
	stp	q6, q7, [x2, #224]
	stp	q16, q17, [x2, #384]
	stp	q18, q19, [x2, #416]
	stp	q20, q21, [x2, #576]
	stp	q22, q23, [x2, #608]
	ldr	d12, [sp], #48
	.cfi_def_cfa_offset 0
	.cfi_restore b8
	.cfi_restore b9
	.cfi_restore b10
	.cfi_restore b11
	.cfi_restore b12
	ret
.Lfunc_end13:
	.size	kept.tile_f32_4x16.0, .Lfunc_end13-kept.tile_f32_4x16.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_3x16.0,@function
kept.tile_f32_3x16.0:
	.cfi_startproc
	mov	x8, x0
	movi	v2.2d, #0000000000000000
	movi	v3.2d, #0000000000000000
	movi	v1.2d, #0000000000000000
	movi	v0.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	ldp	q20, q21, [x1]
	movi	v4.2d, #0000000000000000
	ldp	q22, q23, [x1, #32]
	movi	v5.2d, #0000000000000000
	ld1r	{ v19.4s }, [x8], #4
	movi	v6.2d, #0000000000000000
	movi	v7.2d, #0000000000000000
	movi	v16.2d, #0000000000000000
	movi	v17.2d, #0000000000000000
	movi	v18.2d, #0000000000000000
	ldr	s24, [x0, #16]
	ldr	s25, [x0, #32]
	fmla	v2.4s, v20.4s, v19.4s
	fmla	v3.4s, v21.4s, v19.4s
	prfm	pldl2keep, [x3, x4]
	fmla	v1.4s, v22.4s, v19.4s
	fmla	v0.4s, v23.4s, v19.4s
	movi	v19.2d, #0000000000000000
	fmla	v4.4s, v20.4s, v24.s[0]
	fmla	v5.4s, v21.4s, v24.s[0]
	fmla	v6.4s, v22.4s, v24.s[0]
	fmla	v7.4s, v23.4s, v24.s[0]
	fmla	v16.4s, v20.4s, v25.s[0]
	fmla	v17.4s, v21.4s, v25.s[0]
	ldp	q20, q21, [x1, #64]
	fmla	v19.4s, v23.4s, v25.s[0]
	ldp	q23, q24, [x1, #96]
	fmla	v18.4s, v22.4s, v25.s[0]
	ldr	s22, [x8]
	ldr	s25, [x0, #20]
	lsl	x8, x4, #1
	fmla	v2.4s, v20.4s, v22.s[0]
	fmla	v3.4s, v21.4s, v22.s[0]
	fmla	v1.4s, v23.4s, v22.s[0]
	fmla	v0.4s, v24.4s, v22.s[0]
	ldr	s22, [x0, #36]
	fmla	v4.4s, v20.4s, v25.s[0]
	fmla	v5.4s, v21.4s, v25.s[0]
	prfm	pldl2keep, [x3, x8]
	fmla	v6.4s, v23.4s, v25.s[0]
	fmla	v7.4s, v24.4s, v25.s[0]
	add	x8, x8, x4
	fmla	v16.4s, v20.4s, v22.s[0]
	fmla	v17.4s, v21.4s, v22.s[0]
	fmla	v18.4s, v23.4s, v22.s[0]
	fmla	v19.4s, v24.4s, v22.s[0]
	ldr	s23, [x0, #24]
	ldp	q25, q21, [x1, #128]
	ldr	s24, [x0, #40]
	ldp	s26, s28, [x0, #8]
	ldp	q20, q22, [x1, #160]
	prfm	pldl2keep, [x3, x8]
	fmla	v4.4s, v25.4s, v23.s[0]
	fmla	v5.4s, v21.4s, v23.s[0]
	fmla	v2.4s, v25.4s, v26.s[0]
	fmla	v3.4s, v21.4s, v26.s[0]
	fmla	v1.4s, v20.4s, v26.s[0]
	fmla	v0.4s, v22.4s, v26.s[0]
	fmla	v6.4s, v20.4s, v23.s[0]
	fmla	v7.4s, v22.4s, v23.s[0]
	ldr	s23, [x0, #28]
	fmla	v16.4s, v25.4s, v24.s[0]
	fmla	v17.4s, v21.4s, v24.s[0]
	ldr	s25, [x0, #44]
	fmla	v18.4s, v20.4s, v24.s[0]
	fmla	v19.4s, v22.4s, v24.s[0]
	ldp	q27, q26, [x1, #192]
	ldp	q29, q30, [x1, #224]
	fmla	v2.4s, v27.4s, v28.s[0]
	fmla	v3.4s, v26.4s, v28.s[0]
	fmla	v1.4s, v29.4s, v28.s[0]
	fmla	v0.4s, v30.4s, v28.s[0]
	fmla	v4.4s, v27.4s, v23.s[0]
	fmla	v5.4s, v26.4s, v23.s[0]
	fmla	v6.4s, v29.4s, v23.s[0]
	fmla	v7.4s, v30.4s, v23.s[0]
	fmla	v16.4s, v27.4s, v25.s[0]
	fmla	v17.4s, v26.4s, v25.s[0]
	stp	q2, q3, [x2]
	fmla	v18.4s, v29.4s, v25.s[0]
	fmla	v19.4s, v30.4s, v25.s[0]
	stp	q1, q0, [x2, #32]
	stp	q4, q5, [x2, #192]
	stp	q6, q7, [x2, #224]
	stp	q16, q17, [x2, #384]
	stp	q18, q19, [x2, #416]
	ret
.Lfunc_end14:
	.size	kept.tile_f32_3x16.0, .Lfunc_end14-kept.tile_f32_3x16.0
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_2x16.1,@function
kept.tile_f32_2x16.1:
	.cfi_startproc
	mov	x8, x0
	movi	v0.2d, #0000000000000000
	movi	v1.2d, #0000000000000000
	movi	v2.2d, #0000000000000000
	movi	v3.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	movi	v4.2d, #0000000000000000
	movi	v6.2d, #0000000000000000
	movi	v5.2d, #0000000000000000
	movi	v7.2d, #0000000000000000
	ldp	q16, q17, [x1]
	ldp	q18, q19, [x1, #32]
	ld1r	{ v20.4s }, [x8], #4
	ldr	s21, [x0, #16]
	prfm	pldl2keep, [x3, x4]
	fmla	v4.4s, v16.4s, v21.s[0]
	fmla	v6.4s, v17.4s, v21.s[0]
	fmla	v0.4s, v16.4s, v20.4s
	fmla	v1.4s, v17.4s, v20.4s
	ldr	s16, [x8]
	fmla	v2.4s, v18.4s, v20.4s
	fmla	v3.4s, v19.4s, v20.4s
	lsl	x8, x4, #1
	fmla	v7.4s, v18.4s, v21.s[0]
	fmla	v5.4s, v19.4s, v21.s[0]
	ldp	q17, q18, [x1, #64]
	ldp	q19, q20, [x1, #96]
	ldp	s21, s23, [x0, #20]
	prfm	pldl2keep, [x3, x8]
	fmla	v0.4s, v17.4s, v16.s[0]
	fmla	v1.4s, v18.4s, v16.s[0]
	add	x8, x8, x4
	fmla	v2.4s, v19.4s, v16.s[0]
	fmla	v3.4s, v20.4s, v16.s[0]
	fmla	v4.4s, v17.4s, v21.s[0]
	fmla	v6.4s, v18.4s, v21.s[0]
	fmla	v7.4s, v19.4s, v21.s[0]
	fmla	v5.4s, v20.4s, v21.s[0]
	ldp	q16, q17, [x1, #128]
	ldp	s22, s25, [x0, #8]
	ldp	q18, q19, [x1, #160]
	prfm	pldl2keep, [x3, x8]
	fmla	v4.4s, v16.4s, v23.s[0]
	fmla	v6.4s, v17.4s, v23.s[0]
	fmla	v0.4s, v16.4s, v22.s[0]
	fmla	v1.4s, v17.4s, v22.s[0]
	fmla	v2.4s, v18.4s, v22.s[0]
	fmla	v3.4s, v19.4s, v22.s[0]
	fmla	v7.4s, v18.4s, v23.s[0]
	fmla	v5.4s, v19.4s, v23.s[0]
	ldr	s18, [x0, #28]
	ldp	q24, q20, [x1, #192]
	ldp	q16, q17, [x1, #224]
	fmla	v0.4s, v24.4s, v25.s[0]
	fmla	v1.4s, v20.4s, v25.s[0]
	fmla	v2.4s, v16.4s, v25.s[0]
	fmla	v3.4s, v17.4s, v25.s[0]
	fmla	v4.4s, v24.4s, v18.s[0]
	fmla	v6.4s, v20.4s, v18.s[0]
	fmla	v7.4s, v16.4s, v18.s[0]
	fmla	v5.4s, v17.4s, v18.s[0]
	stp	q0, q1, [x2]
	stp	q2, q3, [x2, #32]
	stp	q4, q6, [x2, #192]
	stp	q7, q5, [x2, #224]
	ret
.Lfunc_end15:
	.size	kept.tile_f32_2x16.1, .Lfunc_end15-kept.tile_f32_2x16.1
	.cfi_endproc

	.p2align	2
	.type	kept.tile_f32_1x16.0,@function
kept.tile_f32_1x16.0:
	.cfi_startproc
	mov	x8, x0
	movi	v0.2d, #0000000000000000
	prfm	pldl2keep, [x3]
	ldp	q4, q5, [x1]
	movi	v2.2d, #0000000000000000
	ldp	q6, q7, [x1, #32]
	movi	v1.2d, #0000000000000000
	ld1r	{ v16.4s }, [x8], #4
	movi	v3.2d, #0000000000000000
	prfm	pldl2keep, [x3, x4]
	fmla	v0.4s, v4.4s, v16.4s
	fmla	v2.4s, v6.4s, v16.4s
	ldp	q4, q6, [x1, #64]
	fmla	v1.4s, v5.4s, v16.4s
	ldr	s5, [x8]
	fmla	v3.4s, v7.4s, v16.4s
	lsl	x8, x4, #1
	fmla	v0.4s, v4.4s, v5.s[0]
	ldp	q4, q7, [x1, #96]
	prfm	pldl2keep, [x3, x8]
	fmla	v1.4s, v6.4s, v5.s[0]
	ldr	s6, [x0, #8]
	add	x8, x8, x4
	fmla	v2.4s, v4.4s, v5.s[0]
	ldp	q4, q16, [x1, #128]
	fmla	v3.4s, v7.4s, v5.s[0]
	fmla	v0.4s, v4.4s, v6.s[0]
	ldp	q4, q5, [x1, #160]
	prfm	pldl2keep, [x3, x8]
	fmla	v1.4s, v16.4s, v6.s[0]
	ldr	s7, [x0, #12]
	fmla	v2.4s, v4.4s, v6.s[0]
	ldp	q4, q16, [x1, #192]
	fmla	v3.4s, v5.4s, v6.s[0]
	fmla	v0.4s, v4.4s, v7.s[0]
	ldp	q4, q5, [x1, #224]
	fmla	v1.4s, v16.4s, v7.s[0]
	fmla	v2.4s, v4.4s, v7.s[0]
	fmla	v3.4s, v5.4s, v7.s[0]
	stp	q0, q1, [x2]
	stp	q2, q3, [x2, #32]
	ret
.Lfunc_end16:
	.size	kept.tile_f32_1x16.0, .Lfunc_end16-kept.tile_f32_1x16.0
	.cfi_endproc

	.p2align	2
	.type	kept.contraction.1,@function
kept.contraction.1:
	.cfi_startproc
	sub	sp, sp, #288
	.cfi_def_cfa_offset 288
	stp	x29, x30, [sp, #192]
	stp	x28, x27, [sp, #208]
	stp	x26, x25, [sp, #224]
	stp	x24, x23, [sp, #240]
	stp	x22, x21, [sp, #256]
	stp	x20, x19, [sp, #272]
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w21, -24
	.cfi_offset w22, -32
	.cfi_offset w23, -40
	.cfi_offset w24, -48
	.cfi_offset w25, -56
	.cfi_offset w26, -64
	.cfi_offset w27, -72
	.cfi_offset w28, -80
	.cfi_offset w30, -88
	.cfi_offset w29, -96
	ldr	x8, [x0]
	str	x0, [sp, #8]
	ldr	x12, [x8]
	add	x8, x12, x12, lsl #2
	lsl	x8, x8, #2
	cmp	x8, #1
	b.lt	.LBB17_48
	mov	x10, #-6148914691236517206
	add	x8, x12, #11
	eor	x10, x10, #0x8000000000000001
	smulh	x8, x8, x10
	asr	x9, x8, #1
	add	x8, x9, x8, lsr #63
	cmp	x8, #1
	csinc	x8, x8, xzr, gt
	add	x9, x8, x12
	sub	x9, x9, #1
	sdiv	x8, x9, x8
	add	x8, x8, #5
	smulh	x8, x8, x10
	add	x8, x8, x8, lsr #63
	cmp	x8, #1
	csinc	x8, x8, xzr, gt
	cmp	x12, #1
	b.lt	.LBB17_48
	ldr	x11, [sp, #8]
	add	x9, x8, x8, lsl #1
	mov	x13, xzr
	str	x12, [sp, #32]
	ldr	x10, [x11, #8]
	ldp	x15, x14, [x11, #72]
	lsl	x9, x9, #1
	ldr	x11, [x11, #88]
	str	x10, [sp, #184]
	lsl	x10, x8, #9
	str	x15, [sp, #136]
	sub	x8, x10, x8, lsl #5
	str	x14, [sp, #112]
	stp	x8, x9, [sp, #16]
	b	.LBB17_4
.LBB17_3:
	ldp	x12, x11, [sp, #32]
	ldr	x13, [sp, #48]
	ldr	x8, [sp, #16]
	cmp	x13, x12
	add	x11, x11, x8
	b.ge	.LBB17_48
.LBB17_4:
	ldr	x8, [sp, #24]
	stp	x13, xzr, [sp, #120]
	mov	x26, xzr
	add	x9, x13, x8
	add	x8, x13, x8
	cmp	x9, x12
	stp	x11, x8, [sp, #40]
	csel	x14, x9, x12, lt
	mov	x9, #-6148914691236517206
	sub	x10, x14, x13
	eor	x9, x9, #0x8000000000000001
	str	x14, [sp, #144]
	add	x8, x10, #5
	cmp	x10, #1
	smulh	x8, x8, x9
	add	x8, x8, x8, lsr #63
	add	x9, x8, #63
	sdiv	x8, x9, x8
	mov	w9, #32
	stp	x11, x8, [sp, #88]
	mov	w8, #16
	csel	x9, x9, x8, eq
	lsl	x8, x9, #2
	str	x9, [sp, #72]
	stp	x10, x8, [sp, #56]
	b	.LBB17_6
.LBB17_5:
	ldp	x9, x26, [sp, #72]
	ldr	x8, [sp, #128]
	ldr	x10, [sp, #88]
	sub	x8, x8, x9
	cmp	x26, #19
	str	x8, [sp, #128]
	ldr	x8, [sp, #64]
	add	x10, x10, x8
	str	x10, [sp, #88]
	b.gt	.LBB17_3
.LBB17_6:
	add	x9, x26, x9
	mov	w8, #20
	cmp	x9, #20
	str	x9, [sp, #80]
	csel	x29, x9, x8, lt
	ldr	x9, [sp, #120]
	add	x8, x26, #16
	cmp	x26, #3
	csel	x8, xzr, x8, gt
	cmp	x14, x9
	b.le	.LBB17_5
	ldr	x11, [sp, #112]
	lsr	x9, x8, #4
	lsr	x10, x26, #4
	mov	w12, #192
	ldr	x13, [sp, #56]
	ldr	x27, [sp, #120]
	add	x8, x11, x8, lsl #2
	madd	x8, x9, x12, x8
	add	x9, x11, x26, lsl #2
	cmp	x13, #1
	madd	x9, x10, x12, x9
	str	x8, [sp, #104]
	sub	x8, x29, x26
	str	x9, [sp, #160]
	mov	w9, #32
	ccmp	x8, x9, #0, eq
	cset	w9, eq
	cmp	x13, #2
	ldr	x13, [sp, #88]
	ccmp	x8, #16, #0, eq
	cset	w8, eq
	stp	w8, w9, [sp, #152]
	b	.LBB17_9
.LBB17_8:
	ldr	x27, [sp, #168]
	add	x13, x13, #480
	cmp	x27, x14
	b.ge	.LBB17_5
.LBB17_9:
	add	x9, x27, #6
	ldr	x8, [sp, #136]
	cmp	x9, x14
	add	x22, x8, x27, lsl #4
	add	x8, x27, #6
	csel	x19, x9, x14, lt
	ldr	w9, [sp, #156]
	stp	x8, x13, [sp, #168]
	mov	x8, x26
	cbnz	w9, .LBB17_12
	ldr	w9, [sp, #152]
	cbnz	w9, .LBB17_13
.LBB17_11:
	cmp	x8, x29
	b.lt	.LBB17_14
	b	.LBB17_43
.LBB17_12:
	ldr	x1, [sp, #160]
	ldr	x2, [sp, #184]
	mov	x0, x22
	bl	kept.tile_f32_1x32.0
	mov	x8, x29
	ldr	w9, [sp, #152]
	cbz	w9, .LBB17_11
.LBB17_13:
	ldr	x1, [sp, #160]
	ldr	x2, [sp, #184]
	mov	x0, x22
	bl	kept.tile_f32_2x16.0
	mov	x8, x29
	cmp	x8, x29
	b.ge	.LBB17_43
.LBB17_14:
	ldr	x9, [sp, #120]
	mov	x10, #-6148914691236517206
	ldr	x11, [sp, #96]
	eor	x10, x10, #0x8000000000000001
	sub	x28, x19, x27
	sub	x9, x27, x9
	cmp	x11, #64
	smulh	x9, x9, x10
	mov	w10, #64
	csel	x23, x11, x10, lt
	ldr	x11, [sp, #104]
	ldr	x10, [sp, #128]
	add	x10, x10, x8
	add	x9, x9, x9, lsr #63
	mul	x9, x9, x23
	add	x24, x11, x9, lsl #2
	ldr	x9, [sp, #184]
	add	x25, x9, x10, lsl #2
	ldr	x9, [sp, #112]
	add	x20, x9, x8, lsl #2
	b	.LBB17_17
.LBB17_15:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_1x16.0
.LBB17_16:
	add	x8, x21, #37
	add	x25, x25, #64
	add	x20, x20, #64
	cmp	x8, x29
	b.ge	.LBB17_43
.LBB17_17:
	lsr	x9, x8, #4
	mov	w10, #192
	sub	x21, x8, #21
	cmn	x21, #5
	madd	x1, x9, x10, x20
	b.lt	.LBB17_23
	cmp	x28, #3
	b.gt	.LBB17_28
	cmp	x28, #1
	b.eq	.LBB17_36
	cmp	x28, #2
	b.eq	.LBB17_39
	cmp	x28, #3
	b.ne	.LBB17_16
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_3x4.0
	b	.LBB17_16
.LBB17_23:
	cmp	x28, #3
	b.gt	.LBB17_32
	cmp	x28, #1
	b.eq	.LBB17_15
	cmp	x28, #2
	b.eq	.LBB17_40
	cmp	x28, #3
	b.ne	.LBB17_16
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_3x16.0
	b	.LBB17_16
.LBB17_28:
	cmp	x28, #4
	b.eq	.LBB17_37
	cmp	x28, #5
	b.eq	.LBB17_41
	cmp	x28, #6
	b.ne	.LBB17_16
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_6x4.0
	b	.LBB17_16
.LBB17_32:
	cmp	x28, #4
	b.eq	.LBB17_38
	cmp	x28, #5
	b.eq	.LBB17_42
	cmp	x28, #6
	b.ne	.LBB17_16
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_6x16.0
	b	.LBB17_16
.LBB17_36:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_1x4.0
	b	.LBB17_16
.LBB17_37:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_4x4.0
	b	.LBB17_16
.LBB17_38:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_4x16.0
	b	.LBB17_16
.LBB17_39:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_2x4.0
	b	.LBB17_16
.LBB17_40:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_2x16.1
	b	.LBB17_16
.LBB17_41:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_5x4.0
	b	.LBB17_16
.LBB17_42:
	mov	x0, x22
	mov	x2, x25
	mov	x3, x24
	mov	x4, x23
	bl	kept.tile_f32_5x16.0
	b	.LBB17_16
.LBB17_43:
	ldp	x13, x8, [sp, #176]
	cmp	x19, x27
	ldr	x14, [sp, #144]
	mov	x9, x13
	b.gt	.LBB17_45
	b	.LBB17_8
.LBB17_44:
	add	x27, x27, #1
	add	x9, x9, #80
	add	x8, x8, #192
	cmp	x27, x19
	b.ge	.LBB17_8
.LBB17_45:
	cmp	x29, x26
	b.le	.LBB17_44
	mov	x10, x8
	mov	x11, x9
	mov	x12, x26
.LBB17_47:
	ldr	q0, [x10], #16
	add	x12, x12, #4
	cmp	x12, x29
	str	q0, [x11], #16
	b.lt	.LBB17_47
	b	.LBB17_44
.LBB17_48:
	ldr	x11, [sp, #8]
	ldr	x0, [x11, #56]
	cbz	x0, .LBB17_50
	ldr	x8, [x11]
	mov	w9, #96
	mov	x10, #320
	ldr	x1, [x11, #64]
	ldr	x8, [x8]
	madd	x3, x8, x9, x10
	add	x8, x8, x8, lsl #2
	ldr	x9, [x0]
	lsl	x2, x8, #5
	blr	x9
.LBB17_50:
	ldp	x20, x19, [sp, #272]
	ldp	x22, x21, [sp, #256]
	ldp	x24, x23, [sp, #240]
	ldp	x26, x25, [sp, #224]
	ldp	x28, x27, [sp, #208]
	ldp	x29, x30, [sp, #192]
	add	sp, sp, #288
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w22
	.cfi_restore w23
	.cfi_restore w24
	.cfi_restore w25
	.cfi_restore w26
	.cfi_restore w27
	.cfi_restore w28
	.cfi_restore w30
	.cfi_restore w29
	ret
.Lfunc_end17:
	.size	kept.contraction.1, .Lfunc_end17-kept.contraction.1
	.cfi_endproc

	.p2align	2
	.type	kept.rows.0,@function
kept.rows.0:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldr	x8, [x0]
	ldr	x9, [x8]
	ldr	x8, [x0, #88]
	cmp	x9, #1
	b.lt	.LBB18_3
	ldp	x12, x11, [x0, #72]
	movi	v0.2d, #0000000000000000
	mov	x10, xzr
	ldp	q2, q1, [x11, #32]
	ldr	q5, [x11, #64]
	ldp	q4, q3, [x11]
	add	x11, x12, #64
.LBB18_2:
	ldp	q7, q6, [x11, #-64]
	movi	v18.2d, #0000000000000000
	ldp	q17, q16, [x11, #-32]
	movi	v19.2d, #0000000000000000
	movi	v20.2d, #0000000000000000
	movi	v21.2d, #0000000000000000
	add	x10, x10, #1
	fadd	v6.4s, v6.4s, v3.4s
	fadd	v7.4s, v7.4s, v4.4s
	cmp	x10, x9
	fadd	v16.4s, v16.4s, v1.4s
	fadd	v17.4s, v17.4s, v2.4s
	fmla	v18.4s, v6.4s, v6.4s
	fmla	v20.4s, v7.4s, v7.4s
	fmla	v19.4s, v16.4s, v16.4s
	fmla	v21.4s, v17.4s, v17.4s
	fadd	v6.4s, v20.4s, v21.4s
	fadd	v7.4s, v18.4s, v19.4s
	fadd	v6.4s, v6.4s, v7.4s
	ldr	q7, [x11], #80
	fadd	v0.4s, v0.4s, v6.4s
	fadd	v6.4s, v7.4s, v5.4s
	fmla	v0.4s, v6.4s, v6.4s
	b.lt	.LBB18_2
	b	.LBB18_4
.LBB18_3:
	movi	v0.2d, #0000000000000000
.LBB18_4:
	ext	v1.16b, v0.16b, v0.16b, #8
	add	x9, x9, x9, lsl #2
	lsl	x9, x9, #2
	fadd	v0.2s, v0.2s, v1.2s
	scvtf	s1, x9
	faddp	s0, v0.2s
	fdiv	s0, s0, s1
	str	s0, [x8]
	ldr	x8, [x0, #56]
	cbz	x8, .LBB18_6
	ldr	x9, [x0]
	mov	w10, #80
	mov	x11, #84
	ldr	x1, [x0, #64]
	mov	x0, x8
	ldr	x9, [x9]
	madd	x3, x9, x10, x11
	lsl	x10, x9, #6
	ldr	x11, [x8]
	sub	x9, x10, x9, lsl #2
	orr	x2, x9, #0x2
	blr	x11
.LBB18_6:
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.Lfunc_end18:
	.size	kept.rows.0, .Lfunc_end18-kept.rows.0
	.cfi_endproc

	.p2align	2
	.type	kept.map.0,@function
kept.map.0:
	.cfi_startproc
	ldr	x8, [x0]
	fmov	s1, #1.00000000
	ldr	x8, [x8]
	add	x8, x8, x8, lsl #2
	lsl	x8, x8, #2
	scvtf	s0, x8
	ldr	x8, [x0, #72]
	fdiv	s0, s1, s0
	str	s0, [x8]
	ldr	x8, [x0, #56]
	cbz	x8, .LBB19_2
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldr	x9, [x8]
	ldr	x1, [x0, #64]
	mov	x0, x8
	mov	w2, #2
	mov	w3, #4
	blr	x9
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
.LBB19_2:
	ret
.Lfunc_end19:
	.size	kept.map.0, .Lfunc_end19-kept.map.0
	.cfi_endproc

	.p2align	2
	.type	kept.map.1,@function
kept.map.1:
	.cfi_startproc
	ldp	x9, x10, [x0, #72]
	mov	x8, x0
	ldr	s0, [x9]
	str	s0, [x10]
	ldr	x0, [x0, #56]
	cbz	x0, .LBB20_2
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldr	x9, [x0]
	ldr	x1, [x8, #64]
	mov	w2, #2
	mov	w3, #8
	blr	x9
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
.LBB20_2:
	ret
.Lfunc_end20:
	.size	kept.map.1, .Lfunc_end20-kept.map.1
	.cfi_endproc

	.p2align	2
	.type	kept.rows.1,@function
kept.rows.1:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldp	x12, x14, [x0, #80]
	movi	v0.2d, #0000000000000000
	ldr	x8, [x0]
	ldr	x13, [x0, #72]
	ldr	x11, [x8]
	ldp	x8, x10, [x0, #96]
	ldp	q3, q2, [x14, #32]
	mov	x9, x14
	ldp	q5, q4, [x14]
	cmp	x11, #1
	b.lt	.LBB21_3
	movi	v6.2d, #0000000000000000
	movi	v16.2d, #0000000000000000
	ldr	s1, [x13]
	movi	v7.2d, #0000000000000000
	movi	v17.2d, #0000000000000000
	mov	x15, xzr
	mov	x16, x12
.LBB21_2:
	ldp	q19, q18, [x16]
	add	x15, x15, #1
	ldp	q20, q21, [x16, #32]
	cmp	x15, x11
	add	x16, x16, #80
	fadd	v18.4s, v18.4s, v4.4s
	fadd	v19.4s, v19.4s, v5.4s
	fadd	v21.4s, v21.4s, v2.4s
	fadd	v20.4s, v20.4s, v3.4s
	fmul	v18.4s, v18.4s, v1.s[0]
	fmul	v19.4s, v19.4s, v1.s[0]
	fmul	v20.4s, v20.4s, v1.s[0]
	fmul	v21.4s, v21.4s, v1.s[0]
	fadd	v18.4s, v18.4s, v18.4s
	fadd	v19.4s, v19.4s, v19.4s
	fadd	v21.4s, v21.4s, v21.4s
	fadd	v20.4s, v20.4s, v20.4s
	fadd	v16.4s, v16.4s, v18.4s
	fadd	v6.4s, v6.4s, v19.4s
	fadd	v7.4s, v7.4s, v20.4s
	fadd	v17.4s, v17.4s, v21.4s
	b.lt	.LBB21_2
	b	.LBB21_4
.LBB21_3:
	movi	v6.2d, #0000000000000000
	movi	v16.2d, #0000000000000000
	movi	v7.2d, #0000000000000000
	movi	v17.2d, #0000000000000000
.LBB21_4:
	movi	v1.4s, #63, lsl #24
	ldp	q18, q19, [x8]
	ldp	q20, q21, [x8, #32]
	add	x15, x14, #68
	cmp	x11, #1
	fmul	v18.4s, v18.4s, v1.4s
	fmul	v19.4s, v19.4s, v1.4s
	fmul	v20.4s, v20.4s, v1.4s
	fmul	v21.4s, v21.4s, v1.4s
	fadd	v6.4s, v18.4s, v6.4s
	fadd	v16.4s, v19.4s, v16.4s
	fadd	v7.4s, v20.4s, v7.4s
	fadd	v17.4s, v21.4s, v17.4s
	ldr	s18, [x10]
	fmul	v19.4s, v6.4s, v18.s[0]
	fmul	v20.4s, v16.4s, v18.s[0]
	fmul	v21.4s, v7.4s, v18.s[0]
	fmul	v18.4s, v17.4s, v18.s[0]
	stp	q6, q16, [x8]
	stp	q7, q17, [x8, #32]
	fsub	v5.4s, v5.4s, v19.4s
	fsub	v4.4s, v4.4s, v20.4s
	fsub	v3.4s, v3.4s, v21.4s
	fsub	v2.4s, v2.4s, v18.4s
	stp	q5, q4, [x9]
	stp	q3, q2, [x9, #32]
	ldr	s2, [x9, #64]!
	ld1	{ v2.s }[1], [x15]
	add	x15, x14, #72
	add	x14, x14, #76
	ld1	{ v2.s }[2], [x15]
	ld1	{ v2.s }[3], [x14]
	b.lt	.LBB21_7
	movi	v3.2d, #0000000000000000
	ldr	s4, [x13]
	movi	v6.2d, #0000000000000000
	movi	v7.2d, #0000000000000000
	mov	x14, xzr
	add	x12, x12, #64
	fadd	v0.4s, v0.4s, v3.4s
	fmul	v0.4s, v0.4s, v4.s[0]
	fadd	v5.4s, v0.4s, v0.4s
	movi	v0.2d, #0000000000000000
.LBB21_6:
	ldr	s16, [x12]
	add	x13, x12, #4
	fadd	v3.4s, v3.4s, v5.4s
	fadd	v6.4s, v6.4s, v5.4s
	fadd	v7.4s, v7.4s, v5.4s
	add	x14, x14, #1
	ld1	{ v16.s }[1], [x13]
	add	x13, x12, #8
	cmp	x14, x11
	ld1	{ v16.s }[2], [x13]
	add	x13, x12, #12
	add	x12, x12, #80
	ld1	{ v16.s }[3], [x13]
	fadd	v16.4s, v16.4s, v2.4s
	fmul	v16.4s, v16.4s, v4.s[0]
	fadd	v16.4s, v16.4s, v16.4s
	fadd	v0.4s, v0.4s, v16.4s
	b.lt	.LBB21_6
.LBB21_7:
	ldr	s3, [x8, #64]
	add	x11, x8, #68
	add	x12, x8, #72
	add	x13, x8, #76
	ld1	{ v3.s }[1], [x11]
	ldr	s4, [x12]
	ld1	{ v4.s }[1], [x13]
	zip1	v3.2d, v3.2d, v4.2d
	fmul	v1.4s, v3.4s, v1.4s
	fadd	v0.4s, v1.4s, v0.4s
	ldr	s1, [x10]
	fmul	v1.4s, v0.4s, v1.s[0]
	str	s0, [x8, #64]
	st1	{ v0.s }[1], [x11]
	st1	{ v0.s }[2], [x12]
	st1	{ v0.s }[3], [x13]
	fsub	v1.4s, v2.4s, v1.4s
	str	q1, [x9]
	ldr	x8, [x0, #56]
	cbz	x8, .LBB21_9
	ldr	x9, [x0]
	ldr	x10, [x8]
	ldr	x1, [x0, #64]
	mov	x0, x8
	ldr	x9, [x9]
	add	x9, x9, x9, lsl #2
	lsl	x9, x9, #4
	add	x2, x9, #80
	add	x3, x9, #328
	blr	x10
.LBB21_9:
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.Lfunc_end21:
	.size	kept.rows.1, .Lfunc_end21-kept.rows.1
	.cfi_endproc

	.p2align	2
	.type	kept.map.2,@function
kept.map.2:
	.cfi_startproc
	ldr	x9, [x0, #72]
	mov	x8, x0
	ldr	x10, [x9]
	add	x10, x10, #1
	str	x10, [x9]
	ldr	x0, [x0, #56]
	cbz	x0, .LBB22_2
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldr	x9, [x0]
	ldr	x1, [x8, #64]
	mov	x2, xzr
	mov	w3, #16
	blr	x9
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
.LBB22_2:
	ret
.Lfunc_end22:
	.size	kept.map.2, .Lfunc_end22-kept.map.2
	.cfi_endproc

	.p2align	2
	.type	kept.map.3,@function
kept.map.3:
	.cfi_startproc
	ldp	x8, x9, [x0, #72]
	ldp	x11, x12, [x0, #88]
	ldrsw	x8, [x8]
	add	x10, x8, #2
	cmp	w8, #0
	str	x8, [x9]
	csel	x10, x10, x8, mi
	cmp	x10, #2
	str	x10, [x11]
	cset	w8, lo
	strb	w8, [x12]
	ldr	x8, [x0, #56]
	cbz	x8, .LBB23_2
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldr	x9, [x8]
	ldr	x1, [x0, #64]
	mov	x0, x8
	mov	x2, xzr
	mov	w3, #21
	blr	x9
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
.LBB23_2:
	ret
.Lfunc_end23:
	.size	kept.map.3, .Lfunc_end23-kept.map.3
	.cfi_endproc

	.p2align	2
	.type	kept.map.4,@function
kept.map.4:
	.cfi_startproc
	ldr	x9, [x0, #72]
	mov	w10, #2
	mov	x8, x0
	str	x10, [x9]
	ldr	x0, [x0, #56]
	cbz	x0, .LBB24_2
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldr	x9, [x0]
	ldr	x1, [x8, #64]
	mov	x2, xzr
	mov	w3, #8
	blr	x9
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
.LBB24_2:
	ret
.Lfunc_end24:
	.size	kept.map.4, .Lfunc_end24-kept.map.4
	.cfi_endproc

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI25_0:
	.xword	4
	.xword	5
.LCPI25_1:
	.xword	2
	.xword	3
	.text
	.p2align	2
	.type	kept.map.5,@function
kept.map.5:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldp	x8, x10, [x0, #72]
	mov	w9, #2
	fmov	d1, x9
	mov	w9, #1
	fmov	d3, x9
	ldr	x9, [x0, #88]
	ldr	x8, [x8]
	add	x11, x8, x8, lsl #4
	fmov	d2, x8
	lsl	x11, x11, #3
	cmhi	v4.2d, v1.2d, v2.2d
	dup	v2.2d, x10
	adrp	x10, .LCPI25_0
	dup	v0.2d, x11
	mov	x11, #576460752303423486
	ldr	q5, [x10, :lo12:.LCPI25_0]
	dup	v1.2d, x11
	adrp	x11, .LCPI25_1
	mov	x10, #-4
	dup	v4.2d, v4.d[0]
	ldr	q6, [x11, :lo12:.LCPI25_1]
	add	v3.2d, v0.2d, v3.2d
	b	.LBB25_2
.LBB25_1:
	orr	v7.8b, v7.8b, v16.8b
	add	x10, x10, #4
	cmp	x10, #124
	fcvtl	v7.4s, v7.4h
	fmul	v7.4s, v17.4s, v7.4s
	and	v7.16b, v4.16b, v7.16b
	str	q7, [x9], #16
	b.hs	.LBB25_9
.LBB25_2:
	cmp	x8, #1
	add	x11, x10, #4
	b.hi	.LBB25_4
	fmov	d7, x11
	sshr	v7.2d, v7.2d, #5
	fmov	x12, d7
	add	x12, x12, x12, lsl #4
	lsl	x12, x12, #1
	fmov	d7, x12
	add	v7.2d, v0.2d, v7.2d
	dup	v7.2d, v7.d[0]
	add	v7.2d, v2.2d, v7.2d
	fmov	x13, d7
	mov	x12, v7.d[1]
	ldrb	w13, [x13]
	ldrb	w12, [x12]
	fmov	s7, w13
	mov	v7.h[1], w12
	mov	v7.h[2], w13
	mov	v7.h[3], w12
	bic	v7.4h, #255, lsl #8
	b	.LBB25_5
.LBB25_4:
	movi	v7.2d, #0000000000000000
.LBB25_5:
	movi	v17.2d, #0000000000000000
	movi	v16.2d, #0000000000000000
	cmp	x8, #1
	b.hi	.LBB25_7
	fmov	d16, x11
	sshr	v16.2d, v16.2d, #5
	fmov	x12, d16
	add	x12, x12, x12, lsl #4
	lsl	x12, x12, #1
	fmov	d16, x12
	add	v16.2d, v16.2d, v3.2d
	dup	v16.2d, v16.d[0]
	add	v16.2d, v2.2d, v16.2d
	fmov	x13, d16
	mov	x12, v16.d[1]
	ldrb	w13, [x13]
	ldrb	w12, [x12]
	fmov	s16, w13
	mov	v16.h[1], w12
	mov	v16.h[2], w13
	mov	v16.h[3], w12
	shl	v16.4h, v16.4h, #8
.LBB25_7:
	cmp	x8, #1
	b.hi	.LBB25_1
	dup	v17.2d, x11
	add	v18.2d, v0.2d, v17.2d
	ushr	v17.2d, v17.2d, #4
	and	v17.16b, v17.16b, v1.16b
	add	v18.2d, v18.2d, v2.2d
	add	v17.2d, v18.2d, v17.2d
	add	v18.2d, v17.2d, v6.2d
	add	v17.2d, v17.2d, v5.2d
	fmov	x12, d18
	mov	x11, v18.d[1]
	ld1	{ v18.b }[0], [x12]
	fmov	x12, d17
	ld1	{ v18.b }[2], [x11]
	mov	x11, v17.d[1]
	ld1	{ v18.b }[4], [x12]
	ld1	{ v18.b }[6], [x11]
	shl	v17.4h, v18.4h, #8
	sshr	v17.4h, v17.4h, #8
	sshll	v17.4s, v17.4h, #0
	scvtf	v17.4s, v17.4s
	b	.LBB25_1
.LBB25_9:
	ldr	x8, [x0, #56]
	cbz	x8, .LBB25_11
	ldr	x9, [x8]
	ldr	x1, [x0, #64]
	mov	x0, x8
	mov	w2, #640
	mov	w3, #792
	blr	x9
.LBB25_11:
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.Lfunc_end25:
	.size	kept.map.5, .Lfunc_end25-kept.map.5
	.cfi_endproc

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI26_0:
	.word	0
	.word	1
	.word	2
	.word	3
.LCPI26_1:
	.word	1
	.word	2
	.word	4
	.word	8
	.text
	.p2align	2
	.type	kept.map.6,@function
kept.map.6:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	.cfi_remember_state
	ldr	x8, [x0]
	ldr	x11, [x8, #8]
	cmp	x11, #1
	b.lt	.LBB26_20
	ldp	x10, x9, [x0, #72]
	ldr	x8, [x0, #88]
	ldr	s0, [x9, #508]
	ands	x9, x11, #0x7ffffffffffffffc
	b.eq	.LBB26_4
	dup	v1.4s, v0.s[0]
	mov	x12, xzr
	mov	x13, x10
	mov	x14, x8
.LBB26_3:
	ldr	q2, [x13]
	add	x12, x12, #4
	cmp	x12, x9
	fadd	v2.4s, v2.4s, v1.4s
	str	q2, [x13], #16
	str	q2, [x14], #16
	b.lo	.LBB26_3
.LBB26_4:
	cmp	x9, x11
	b.eq	.LBB26_20
	and	w11, w11, #0x3
	add	x10, x10, x9, lsl #2
	dup	v1.4s, w11
	adrp	x11, .LCPI26_0
	ldr	q2, [x11, :lo12:.LCPI26_0]
	adrp	x11, .LCPI26_1
	cmhi	v1.4s, v1.4s, v2.4s
	ldr	q2, [x11, :lo12:.LCPI26_1]
	and	v1.16b, v1.16b, v2.16b
	movi	v2.2d, #0000000000000000
	addv	s1, v1.4s
	fmov	w11, s1
	tbnz	w11, #0, .LBB26_23
	tbnz	w11, #1, .LBB26_24
.LBB26_7:
	tbnz	w11, #2, .LBB26_25
.LBB26_8:
	tbz	w11, #3, .LBB26_10
.LBB26_9:
	add	x11, x10, #12
	ld1	{ v2.s }[3], [x11]
.LBB26_10:
	dup	v0.4s, v0.s[0]
	fmov	w11, s1
	fadd	v0.4s, v2.4s, v0.4s
	tbnz	w11, #0, .LBB26_26
	tbnz	w11, #1, .LBB26_27
.LBB26_12:
	tbnz	w11, #2, .LBB26_28
.LBB26_13:
	tbz	w11, #3, .LBB26_15
.LBB26_14:
	add	x10, x10, #12
	st1	{ v0.s }[3], [x10]
.LBB26_15:
	fmov	w10, s1
	add	x8, x8, x9, lsl #2
	tbnz	w10, #0, .LBB26_29
	tbnz	w10, #1, .LBB26_30
.LBB26_17:
	tbnz	w10, #2, .LBB26_31
.LBB26_18:
	tbz	w10, #3, .LBB26_20
.LBB26_19:
	add	x8, x8, #12
	st1	{ v0.s }[3], [x8]
.LBB26_20:
	ldr	x8, [x0, #56]
	cbz	x8, .LBB26_22
	ldr	x9, [x0]
	mov	x10, #4
	ldr	x1, [x0, #64]
	mov	x0, x8
	ldr	x2, [x9, #8]
	mov	w9, #12
	madd	x3, x2, x9, x10
	ldr	x9, [x8]
	blr	x9
.LBB26_22:
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.LBB26_23:
	.cfi_restore_state
	ldr	s2, [x10]
	tbz	w11, #1, .LBB26_7
.LBB26_24:
	add	x12, x10, #4
	ld1	{ v2.s }[1], [x12]
	tbz	w11, #2, .LBB26_8
.LBB26_25:
	add	x12, x10, #8
	ld1	{ v2.s }[2], [x12]
	tbnz	w11, #3, .LBB26_9
	b	.LBB26_10
.LBB26_26:
	str	s0, [x10]
	tbz	w11, #1, .LBB26_12
.LBB26_27:
	add	x12, x10, #4
	st1	{ v0.s }[1], [x12]
	tbz	w11, #2, .LBB26_13
.LBB26_28:
	add	x12, x10, #8
	st1	{ v0.s }[2], [x12]
	tbnz	w11, #3, .LBB26_14
	b	.LBB26_15
.LBB26_29:
	str	s0, [x8]
	tbz	w10, #1, .LBB26_17
.LBB26_30:
	add	x9, x8, #4
	st1	{ v0.s }[1], [x9]
	tbz	w10, #2, .LBB26_18
.LBB26_31:
	add	x9, x8, #8
	st1	{ v0.s }[2], [x9]
	tbnz	w10, #3, .LBB26_19
	b	.LBB26_20
.Lfunc_end26:
	.size	kept.map.6, .Lfunc_end26-kept.map.6
	.cfi_endproc

	.p2align	2
	.type	kept.steps.0,@function
kept.steps.0:
	.cfi_startproc
	sub	sp, sp, #128
	.cfi_def_cfa_offset 128
	str	x30, [sp, #112]
	.cfi_offset w30, -16
	mov	w8, #1152
	ldr	x9, [x1]
	stp	x0, x5, [sp]
	stp	x8, x6, [sp, #16]
	ldr	x8, [sp, #128]
	mov	x0, sp
	stp	x7, x8, [sp, #32]
	ldp	x8, x10, [x3]
	stp	x9, x8, [sp, #72]
	ldr	x8, [x2]
	ldr	x9, [sp, #144]
	stp	x10, x8, [sp, #88]
	adrp	x8, kept.constant.0
	add	x8, x8, :lo12:kept.constant.0
	stp	x9, x8, [sp, #56]
	bl	kept.contraction.0
	ldr	x30, [sp, #112]
	mov	w0, wzr
	add	sp, sp, #128
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.Lfunc_end27:
	.size	kept.steps.0, .Lfunc_end27-kept.steps.0
	.cfi_endproc

	.p2align	2
	.type	kept.extents.0,@function
kept.extents.0:
	.cfi_startproc
	ldr	x9, [x0]
	mov	w8, #4
	stp	x9, x8, [x1]
	mov	w9, #20
	ldr	x8, [x0]
	stp	x8, x9, [x1, #16]
	ret
.Lfunc_end28:
	.size	kept.extents.0, .Lfunc_end28-kept.extents.0
	.cfi_endproc

	.p2align	2
	.type	kept.workspace_bytes.0,@function
kept.workspace_bytes.0:
	.cfi_startproc
	ldr	x8, [x0, #8]
	lsl	x8, x8, #2
	add	x8, x8, #63
	and	x0, x8, #0xffffffffffffffc0
	ret
.Lfunc_end29:
	.size	kept.workspace_bytes.0, .Lfunc_end29-kept.workspace_bytes.0
	.cfi_endproc

	.p2align	2
	.type	kept.steps.1,@function
kept.steps.1:
	.cfi_startproc
	sub	sp, sp, #160
	.cfi_def_cfa_offset 160
	str	x30, [sp, #112]
	stp	x22, x21, [sp, #128]
	stp	x20, x19, [sp, #144]
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w21, -24
	.cfi_offset w22, -32
	.cfi_offset w30, -48
	ldp	x11, x10, [x0]
	mov	w12, #80
	mov	w8, #1152
	mov	x13, #63
	ldr	x9, [sp, #176]
	stp	x8, x6, [sp, #16]
	ldr	x8, [sp, #160]
	mov	x19, x3
	lsl	x10, x10, #2
	madd	x11, x11, x12, x13
	adrp	x12, kept.constant.1
	add	x12, x12, :lo12:kept.constant.1
	stp	x7, x8, [sp, #32]
	ldr	x8, [x1]
	add	x10, x10, #63
	stp	x9, x12, [sp, #56]
	ldr	x9, [x3]
	and	x10, x10, #0xffffffffffffffc0
	stp	x0, x5, [sp]
	mov	x0, sp
	add	x21, x4, x10
	mov	x20, x2
	stp	x8, x9, [sp, #72]
	str	x21, [sp, #88]
	and	x22, x11, #0xffffffffffffffc0
	bl	kept.contraction.1
	ldr	x8, [x19, #8]
	ldr	x9, [x20]
	mov	x0, sp
	stp	x8, x9, [sp, #80]
	adrp	x8, kept.constant.2
	add	x8, x8, :lo12:kept.constant.2
	stp	x8, x21, [sp, #64]
	bl	kept.rows.0
	add	x20, x21, x22
	adrp	x8, kept.constant.3
	add	x8, x8, :lo12:kept.constant.3
	mov	x0, sp
	stp	x8, x20, [sp, #64]
	bl	kept.map.0
	ldp	x9, x8, [x19, #16]
	mov	x0, sp
	stp	x9, x8, [sp, #72]
	adrp	x8, kept.constant.4
	add	x8, x8, :lo12:kept.constant.4
	str	x8, [sp, #64]
	bl	kept.map.1
	ldr	x8, [x19, #8]
	ldr	x9, [x19, #40]
	mov	x0, sp
	ldr	x10, [x19, #24]
	stp	x21, x8, [sp, #80]
	adrp	x8, kept.constant.5
	add	x8, x8, :lo12:kept.constant.5
	stp	x9, x10, [sp, #96]
	stp	x8, x20, [sp, #64]
	bl	kept.rows.1
	ldr	x8, [x19, #32]
	adrp	x9, kept.constant.6
	add	x9, x9, :lo12:kept.constant.6
	mov	x0, sp
	stp	x9, x8, [sp, #64]
	bl	kept.map.2
	ldp	x20, x19, [sp, #144]
	mov	w0, wzr
	ldp	x22, x21, [sp, #128]
	ldr	x30, [sp, #112]
	add	sp, sp, #160
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w22
	.cfi_restore w30
	ret
.Lfunc_end30:
	.size	kept.steps.1, .Lfunc_end30-kept.steps.1
	.cfi_endproc

	.p2align	2
	.type	kept.extents.1,@function
kept.extents.1:
	.cfi_startproc
	ldr	x9, [x0]
	mov	w8, #4
	stp	x9, x8, [x1]
	ret
.Lfunc_end31:
	.size	kept.extents.1, .Lfunc_end31-kept.extents.1
	.cfi_endproc

	.p2align	2
	.type	kept.workspace_bytes.1,@function
kept.workspace_bytes.1:
	.cfi_startproc
	ldp	x8, x11, [x0]
	mov	w9, #80
	mov	x10, #63
	madd	x8, x8, x9, x10
	lsl	x9, x11, #2
	add	x9, x9, #63
	and	x9, x9, #0xffffffffffffffc0
	and	x8, x8, #0xffffffffffffffc0
	add	x8, x8, x9
	add	x0, x8, #64
	ret
.Lfunc_end32:
	.size	kept.workspace_bytes.1, .Lfunc_end32-kept.workspace_bytes.1
	.cfi_endproc

	.p2align	2
	.type	kept.steps.2,@function
kept.steps.2:
	.cfi_startproc
	sub	sp, sp, #176
	.cfi_def_cfa_offset 176
	stp	x30, x25, [sp, #112]
	stp	x24, x23, [sp, #128]
	stp	x22, x21, [sp, #144]
	stp	x20, x19, [sp, #160]
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w21, -24
	.cfi_offset w22, -32
	.cfi_offset w23, -40
	.cfi_offset w24, -48
	.cfi_offset w25, -56
	.cfi_offset w30, -64
	ldr	x8, [x0, #8]
	mov	w9, #1152
	ldr	x10, [x1]
	stp	x9, x6, [sp, #16]
	ldr	x9, [sp, #176]
	adrp	x25, kept.constant.7
	add	x25, x25, :lo12:kept.constant.7
	lsl	x8, x8, #2
	stp	x0, x5, [sp]
	stp	x7, x9, [sp, #32]
	mov	x0, sp
	mov	x19, x4
	add	x8, x8, #63
	mov	x21, x3
	mov	x20, x2
	and	x8, x8, #0xffffffffffffffc0
	add	x22, x4, x8
	ldr	x8, [sp, #192]
	add	x23, x22, #64
	add	x9, x22, #128
	stp	x10, x22, [sp, #72]
	stp	x23, x9, [sp, #88]
	stp	x8, x25, [sp, #56]
	bl	kept.map.3
	add	x24, x22, #192
	mov	x0, sp
	stp	x25, x24, [sp, #64]
	bl	kept.map.4
	ldrb	w8, [x22, #128]
	cbz	w8, .LBB33_2
	ldr	x8, [x21, #48]
	mov	x0, sp
	stp	x8, x24, [sp, #80]
	adrp	x8, kept.constant.8
	add	x8, x8, :lo12:kept.constant.8
	stp	x8, x23, [sp, #64]
	bl	kept.map.5
	ldr	x8, [x20]
	mov	x0, sp
	stp	x24, x8, [sp, #80]
	adrp	x8, kept.constant.9
	add	x8, x8, :lo12:kept.constant.9
	stp	x8, x19, [sp, #64]
	bl	kept.map.6
	mov	w0, wzr
	b	.LBB33_3
.LBB33_2:
	ldr	x8, [sp, #184]
	ldr	x9, [x22]
	mov	w0, #1
	ldr	x10, [x22, #192]
	stp	x9, x10, [x8]
.LBB33_3:
	ldp	x20, x19, [sp, #160]
	ldp	x22, x21, [sp, #144]
	ldp	x24, x23, [sp, #128]
	ldp	x30, x25, [sp, #112]
	add	sp, sp, #176
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w22
	.cfi_restore w23
	.cfi_restore w24
	.cfi_restore w25
	.cfi_restore w30
	ret
.Lfunc_end33:
	.size	kept.steps.2, .Lfunc_end33-kept.steps.2
	.cfi_endproc

	.p2align	2
	.type	kept.extents.2,@function
kept.extents.2:
	.cfi_startproc
	ldr	x8, [x0, #8]
	str	x8, [x1]
	ret
.Lfunc_end34:
	.size	kept.extents.2, .Lfunc_end34-kept.extents.2
	.cfi_endproc

	.p2align	2
	.type	kept.workspace_bytes.2,@function
kept.workspace_bytes.2:
	.cfi_startproc
	ldr	x8, [x0, #8]
	lsl	x8, x8, #2
	add	x8, x8, #63
	and	x8, x8, #0xffffffffffffffc0
	add	x0, x8, #704
	ret
.Lfunc_end35:
	.size	kept.workspace_bytes.2, .Lfunc_end35-kept.workspace_bytes.2
	.cfi_endproc

	.p2align	2
	.type	kept.cache_bytes.0,@function
kept.cache_bytes.0:
	.cfi_startproc
	ldr	x8, [x0, #8]
	lsl	x8, x8, #2
	add	x8, x8, #63
	and	x0, x8, #0xffffffffffffffc0
	ret
.Lfunc_end36:
	.size	kept.cache_bytes.0, .Lfunc_end36-kept.cache_bytes.0
	.cfi_endproc

	.p2align	2
	.type	kept.steps.0.run,@function
kept.steps.0.run:
	.cfi_startproc
	sub	sp, sp, #48
	.cfi_def_cfa_offset 48
	.cfi_offset w30, -16
	ldp	x8, x1, [x0]
	add	x12, x0, #72
	ldp	x2, x3, [x0, #16]
	ldr	x9, [x0, #64]
	ldp	x4, x5, [x0, #32]
	ldp	x6, x7, [x0, #48]
	ldp	x10, x11, [x0, #104]
	mov	x0, x8
	str	x9, [sp]
	stp	x11, x30, [sp, #24]
	stp	x12, x10, [sp, #8]
	bl	kept.steps.0
	ldr	x30, [sp, #32]
	add	sp, sp, #48
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.Lfunc_end37:
	.size	kept.steps.0.run, .Lfunc_end37-kept.steps.0.run
	.cfi_endproc

	.p2align	2
	.type	kept.steps.1.run,@function
kept.steps.1.run:
	.cfi_startproc
	sub	sp, sp, #48
	.cfi_def_cfa_offset 48
	.cfi_offset w30, -16
	ldp	x8, x1, [x0]
	add	x12, x0, #72
	ldp	x2, x3, [x0, #16]
	ldr	x9, [x0, #64]
	ldp	x4, x5, [x0, #32]
	ldp	x6, x7, [x0, #48]
	ldp	x10, x11, [x0, #104]
	mov	x0, x8
	str	x9, [sp]
	stp	x11, x30, [sp, #24]
	stp	x12, x10, [sp, #8]
	bl	kept.steps.1
	ldr	x30, [sp, #32]
	add	sp, sp, #48
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.Lfunc_end38:
	.size	kept.steps.1.run, .Lfunc_end38-kept.steps.1.run
	.cfi_endproc

	.p2align	2
	.type	kept.steps.2.run,@function
kept.steps.2.run:
	.cfi_startproc
	sub	sp, sp, #48
	.cfi_def_cfa_offset 48
	.cfi_offset w30, -16
	ldp	x8, x1, [x0]
	add	x12, x0, #72
	ldp	x2, x3, [x0, #16]
	ldr	x9, [x0, #64]
	ldp	x4, x5, [x0, #32]
	ldp	x6, x7, [x0, #48]
	ldp	x10, x11, [x0, #104]
	mov	x0, x8
	str	x9, [sp]
	stp	x11, x30, [sp, #24]
	stp	x12, x10, [sp, #8]
	bl	kept.steps.2
	ldr	x30, [sp, #32]
	add	sp, sp, #48
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.Lfunc_end39:
	.size	kept.steps.2.run, .Lfunc_end39-kept.steps.2.run
	.cfi_endproc

	.type	kept.constant.9,@object
	.section	.rodata,"a",@progbits
kept.constant.9:
	.asciz	"map\n[slots]\nadd (+)\nkept.cpp:35"
	.size	kept.constant.9, 32

	.type	kept.constant.8,@object
kept.constant.8:
	.asciz	"map\n[128]\ntake\nkept.cpp:34"
	.size	kept.constant.8, 27

	.type	kept.constant.7,@object
kept.constant.7:
	.asciz	"map\n[]\ntake\nkept.cpp:34"
	.size	kept.constant.7, 24

	.type	kept.constant.6,@object
kept.constant.6:
	.asciz	"map\n[]\noptim::step: add (+)\nkept.cpp:25"
	.size	kept.constant.6, 40

	.type	kept.constant.5,@object
kept.constant.5:
	.asciz	"rows\n[20] over [batch]\nadd (+), square, optim::step: multiply (*), optim::step: add (+), optim::step: subtract (-)\nkept.cpp:18,24,25"
	.size	kept.constant.5, 133

	.type	kept.constant.4,@object
kept.constant.4:
	.asciz	"map\n[]\noptim::step: cast\nkept.cpp:25"
	.size	kept.constant.4, 37

	.type	kept.constant.3,@object
kept.constant.3:
	.asciz	"map\n[]\nmean: divide (/)\nkept.cpp:24"
	.size	kept.constant.3, 36

	.type	kept.constant.2,@object
kept.constant.2:
	.asciz	"rows\n[] over [batch, 20]\nmean: sum, add (+), square, mean: divide (/)\nkept.cpp:18,24"
	.size	kept.constant.2, 85

	.type	kept.constant.1,@object
kept.constant.1:
	.asciz	"contraction\n[batch, 20] over [4]\nmatmul\nkept.cpp:18"
	.size	kept.constant.1, 52

	.type	kept.constant.0,@object
kept.constant.0:
	.asciz	"contraction\n[batch, 20] over [4]\nmatmul, add (+)\nkept.cpp:18"
	.size	kept.constant.0, 61

	.type	.L__unnamed_1,@object
	.p2align	6, 0x0
.L__unnamed_1:
	.asciz	"\000\000\000\000\000\000\200?\000\000\000@\000\000@@\000\000\200@\000\000\240@\000\000\300@\000\000\340@\000\000\000A\000\000\020A\000\000 A\000\0000A\000\000@A\000\000PA\000\000`A\000\000pA\000\000\200>\000\000\240?\000\000\020@\000\000P@\000\000\210@\000\000\250@\000\000\310@\000\000\350@\000\000\004A\000\000\024A\000\000$A\000\0004A\000\000DA\000\000TA\000\000dA\000\000tA\000\000\000?\000\000\300?\000\000 @\000\000`@\000\000\220@\000\000\260@\000\000\320@\000\000\360@\000\000\bA\000\000\030A\000\000(A\000\0008A\000\000HA\000\000XA\000\000hA\000\000xA\000\000@?\000\000\340?\000\0000@\000\000p@\000\000\230@\000\000\270@\000\000\330@\000\000\370@\000\000\fA\000\000\034A\000\000,A\000\000<A\000\000LA\000\000\\A\000\000lA\000\000|A\000\000\200A\000\000\210A\000\000\220A\000\000\230A\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\202A\000\000\212A\000\000\222A\000\000\232A\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\204A\000\000\214A\000\000\224A\000\000\234A\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\206A\000\000\216A\000\000\226A\000\000\236A\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000"
	.size	.L__unnamed_1, 512

	.type	.L__unnamed_2,@object
	.p2align	6, 0x0
.L__unnamed_2:
	.ascii	"\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?\000\000\200?"
	.size	.L__unnamed_2, 80

	.type	.L__unnamed_3,@object
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	6, 0x0
.L__unnamed_3:
	.ascii	"\315\314\314="
	.size	.L__unnamed_3, 4

	.type	.L__unnamed_4,@object
	.p2align	6, 0x0
.L__unnamed_4:
	.zero	4
	.size	.L__unnamed_4, 4

	.type	.L__unnamed_5,@object
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	6, 0x0
.L__unnamed_5:
	.zero	8
	.size	.L__unnamed_5, 8

	.type	.L__unnamed_6,@object
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.L__unnamed_6:
	.zero	80
	.size	.L__unnamed_6, 80

	.type	.L__unnamed_7,@object
	.p2align	6, 0x0
.L__unnamed_7:
	.ascii	"\3203\000\004\b\f\020\024\031\035!%)-159=BFJNRVZ^bfjosw{\177\3607ACEGIKMOQSUWY[]_acegikmoqsuwy{}\177\3749VWXZ[\\^_`bcdfghjklnoprstvwxz{|~\177\000<`abcdefghijklmnopqrstuvwxyz{|}~\177\3203\000\004\b\f\020\024\031\035!%)-159=BFJNRVZ^bfjosw{\177\3607ACEGIKMOQSUWY[]_acegikmoqsuwy{}\177\3749VWXZ[\\^_`bcdfghjklnoprstvwxz{|~\177\000<`abcdefghijklmnopqrstuvwxyz{|}~\177"
	.size	.L__unnamed_7, 272

	.type	.L__unnamed_8,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_8:
	.asciz	"kept"
	.size	.L__unnamed_8, 5

	.type	.L__unnamed_9,@object
	.p2align	2, 0x0
.L__unnamed_9:
	.asciz	"aarch64"
	.size	.L__unnamed_9, 8

	.type	.L__unnamed_10,@object
	.p2align	2, 0x0
.L__unnamed_10:
	.asciz	"neon"
	.size	.L__unnamed_10, 5

	.type	.L__unnamed_11,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_11:
	.xword	.L__unnamed_12
	.xword	0
	.xword	8
	.xword	0
	.xword	.L__unnamed_13
	.xword	1
	.xword	4
	.xword	1
	.size	.L__unnamed_11, 64

	.type	.L__unnamed_14,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_14:
	.asciz	"fixed"
	.size	.L__unnamed_14, 6

	.type	.L__unnamed_15,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_15:
	.xword	.L__unnamed_16
	.xword	20
	.xword	-1
	.xword	.L__unnamed_17
	.xword	4
	.xword	-1
	.size	.L__unnamed_15, 48

	.type	.L__unnamed_18,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_18:
	.asciz	"bias"
	.size	.L__unnamed_18, 5

	.type	.L__unnamed_19,@object
	.p2align	2, 0x0
.L__unnamed_19:
	.asciz	"sgd.lr"
	.size	.L__unnamed_19, 7

	.type	.L__unnamed_20,@object
	.p2align	2, 0x0
.L__unnamed_20:
	.asciz	"sgd.current_lr"
	.size	.L__unnamed_20, 15

	.type	.L__unnamed_21,@object
	.p2align	2, 0x0
.L__unnamed_21:
	.asciz	"sgd.step"
	.size	.L__unnamed_21, 9

	.type	.L__unnamed_22,@object
	.section	.rodata.str1.16,"aMS",@progbits,1
	.p2align	4, 0x0
.L__unnamed_22:
	.asciz	"sgd.momentum_buffer.bias"
	.size	.L__unnamed_22, 25

	.type	.L__unnamed_23,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_23:
	.xword	.L__unnamed_16
	.xword	20
	.xword	-1
	.size	.L__unnamed_23, 24

	.type	.L__unnamed_24,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_24:
	.asciz	"table"
	.size	.L__unnamed_24, 6

	.type	.L__unnamed_25,@object
	.p2align	2, 0x0
.L__unnamed_25:
	.asciz	"2"
	.size	.L__unnamed_25, 2

	.type	.L__unnamed_26,@object
	.p2align	2, 0x0
.L__unnamed_26:
	.asciz	"136"
	.size	.L__unnamed_26, 4

	.type	.L__unnamed_27,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_27:
	.xword	.L__unnamed_25
	.xword	2
	.xword	-1
	.xword	.L__unnamed_26
	.xword	136
	.xword	-1
	.size	.L__unnamed_27, 48

	.type	.L__unnamed_28,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_28:
	.asciz	"q8_0"
	.size	.L__unnamed_28, 5

	.type	.L__unnamed_29,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_29:
	.xword	.L__unnamed_14
	.xword	.L__unnamed_15
	.word	12
	.word	2
	.xword	512
	.xword	kept.pack.0
	.xword	kept.unpack.0
	.xword	0
	.xword	80
	.word	3
	.word	0
	.xword	.L__unnamed_1
	.xword	1
	.xword	.L__unnamed_18
	.xword	.L__unnamed_23
	.word	12
	.word	1
	.xword	80
	.xword	0
	.xword	0
	.xword	0
	.xword	20
	.word	3
	.word	0
	.xword	.L__unnamed_2
	.xword	0
	.xword	.L__unnamed_19
	.xword	0
	.word	12
	.word	0
	.xword	4
	.xword	0
	.xword	0
	.xword	0
	.xword	1
	.word	4
	.word	0
	.xword	.L__unnamed_3
	.xword	0
	.xword	.L__unnamed_20
	.xword	0
	.word	12
	.word	0
	.xword	4
	.xword	0
	.xword	0
	.xword	0
	.xword	1
	.word	4
	.word	0
	.xword	.L__unnamed_4
	.xword	0
	.xword	.L__unnamed_21
	.xword	0
	.word	5
	.word	0
	.xword	8
	.xword	0
	.xword	0
	.xword	0
	.xword	1
	.word	4
	.word	0
	.xword	.L__unnamed_5
	.xword	0
	.xword	.L__unnamed_22
	.xword	.L__unnamed_23
	.word	12
	.word	1
	.xword	80
	.xword	0
	.xword	0
	.xword	0
	.xword	20
	.word	4
	.word	0
	.xword	.L__unnamed_6
	.xword	0
	.xword	.L__unnamed_24
	.xword	.L__unnamed_27
	.word	6
	.word	2
	.xword	272
	.xword	0
	.xword	0
	.xword	.L__unnamed_28
	.xword	256
	.word	3
	.word	0
	.xword	.L__unnamed_7
	.xword	1
	.size	.L__unnamed_29, 616

	.type	.L__unnamed_30,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_30:
	.asciz	"predict"
	.size	.L__unnamed_30, 8

	.type	.L__unnamed_31,@object
	.p2align	2, 0x0
.L__unnamed_31:
	.asciz	"y"
	.size	.L__unnamed_31, 2

	.type	.L__unnamed_16,@object
	.p2align	2, 0x0
.L__unnamed_16:
	.asciz	"20"
	.size	.L__unnamed_16, 3

	.type	.L__unnamed_32,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_32:
	.xword	.L__unnamed_12
	.xword	-1
	.xword	0
	.xword	.L__unnamed_16
	.xword	20
	.xword	-1
	.size	.L__unnamed_32, 48

	.type	.L__unnamed_33,@object
	.p2align	4, 0x0
.L__unnamed_33:
	.xword	.L__unnamed_31
	.xword	.L__unnamed_32
	.word	12
	.word	2
	.size	.L__unnamed_33, 24

	.type	.L__unnamed_34,@object
	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	3, 0x0
.L__unnamed_34:
	.word	0
	.hword	1
	.hword	0
	.word	1
	.hword	1
	.hword	0
	.size	.L__unnamed_34, 16

	.type	.L__unnamed_35,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_35:
	.asciz	"train"
	.size	.L__unnamed_35, 6

	.type	.L__unnamed_36,@object
	.p2align	2, 0x0
.L__unnamed_36:
	.asciz	"x"
	.size	.L__unnamed_36, 2

	.type	.L__unnamed_12,@object
	.p2align	2, 0x0
.L__unnamed_12:
	.asciz	"batch"
	.size	.L__unnamed_12, 6

	.type	.L__unnamed_17,@object
	.p2align	2, 0x0
.L__unnamed_17:
	.asciz	"4"
	.size	.L__unnamed_17, 2

	.type	.L__unnamed_37,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_37:
	.xword	.L__unnamed_12
	.xword	-1
	.xword	0
	.xword	.L__unnamed_17
	.xword	4
	.xword	-1
	.size	.L__unnamed_37, 48

	.type	.L__unnamed_38,@object
	.p2align	4, 0x0
.L__unnamed_38:
	.xword	.L__unnamed_36
	.xword	.L__unnamed_37
	.word	12
	.word	2
	.size	.L__unnamed_38, 24

	.type	.L__unnamed_39,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_39:
	.asciz	"loss"
	.size	.L__unnamed_39, 5

	.type	.L__unnamed_40,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_40:
	.xword	.L__unnamed_39
	.xword	0
	.word	12
	.word	0
	.size	.L__unnamed_40, 24

	.type	.L__unnamed_41,@object
	.section	.rodata.str4.4,"aMS",@progbits,4
	.p2align	2, 0x0
.L__unnamed_41:
	.zero	4
	.size	.L__unnamed_41, 4

	.type	.L__unnamed_42,@object
	.section	.rodata,"a",@progbits
	.p2align	4, 0x0
.L__unnamed_42:
	.word	0
	.hword	1
	.hword	0
	.word	1
	.hword	1
	.hword	1
	.word	2
	.hword	1
	.hword	0
	.word	3
	.hword	0
	.hword	1
	.word	4
	.hword	1
	.hword	1
	.word	5
	.hword	1
	.hword	1
	.size	.L__unnamed_42, 48

	.type	.L__unnamed_43,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_43:
	.asciz	"add"
	.size	.L__unnamed_43, 4

	.type	.L__unnamed_44,@object
	.p2align	2, 0x0
.L__unnamed_44:
	.asciz	"row"
	.size	.L__unnamed_44, 4

	.type	.L__unnamed_45,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_45:
	.xword	.L__unnamed_44
	.xword	0
	.word	4
	.word	0
	.size	.L__unnamed_45, 24

	.type	.L__unnamed_46,@object
	.section	.rodata.str1.4,"aMS",@progbits,1
	.p2align	2, 0x0
.L__unnamed_46:
	.asciz	"totals"
	.size	.L__unnamed_46, 7

	.type	.L__unnamed_13,@object
	.p2align	2, 0x0
.L__unnamed_13:
	.asciz	"slots"
	.size	.L__unnamed_13, 6

	.type	.L__unnamed_47,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_47:
	.xword	.L__unnamed_13
	.xword	-1
	.xword	-1
	.size	.L__unnamed_47, 24

	.type	.L__unnamed_48,@object
	.p2align	4, 0x0
.L__unnamed_48:
	.xword	.L__unnamed_46
	.xword	.L__unnamed_47
	.word	12
	.word	1
	.size	.L__unnamed_48, 24

	.type	.L__unnamed_49,@object
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.L__unnamed_49:
	.word	6
	.hword	1
	.hword	0
	.size	.L__unnamed_49, 8

	.type	.L__unnamed_50,@object
	.section	.rodata.str1.16,"aMS",@progbits,1
	.p2align	4, 0x0
.L__unnamed_50:
	.asciz	"kept.cpp:34: take"
	.size	.L__unnamed_50, 18

	.type	.L__unnamed_51,@object
	.p2align	4, 0x0
.L__unnamed_51:
	.asciz	"index {} is out of range for an axis of extent {}"
	.size	.L__unnamed_51, 50

	.type	.L__unnamed_52,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_52:
	.xword	.L__unnamed_50
	.xword	.L__unnamed_51
	.word	2
	.word	0
	.size	.L__unnamed_52, 24

	.type	.L__unnamed_53,@object
	.p2align	4, 0x0
.L__unnamed_53:
	.xword	.L__unnamed_30
	.xword	.L__unnamed_38
	.xword	.L__unnamed_33
	.xword	.L__unnamed_41
	.xword	.L__unnamed_34
	.xword	0
	.xword	kept.steps.0.run
	.xword	kept.extents.0
	.xword	kept.workspace_bytes.0
	.xword	-7108439858166610459
	.word	1
	.word	1
	.word	1
	.word	2
	.word	0
	.word	0
	.xword	.L__unnamed_35
	.xword	.L__unnamed_38
	.xword	.L__unnamed_40
	.xword	.L__unnamed_41
	.xword	.L__unnamed_42
	.xword	0
	.xword	kept.steps.1.run
	.xword	kept.extents.1
	.xword	kept.workspace_bytes.1
	.xword	470582076572933593
	.word	1
	.word	1
	.word	1
	.word	6
	.word	0
	.word	0
	.xword	.L__unnamed_43
	.xword	.L__unnamed_45
	.xword	.L__unnamed_48
	.xword	0
	.xword	.L__unnamed_49
	.xword	.L__unnamed_52
	.xword	kept.steps.2.run
	.xword	kept.extents.2
	.xword	kept.workspace_bytes.2
	.xword	8080499135169321763
	.word	1
	.word	1
	.word	0
	.word	1
	.word	1
	.word	0
	.size	.L__unnamed_53, 312

	.type	kept_artifact,@object
	.globl	kept_artifact
	.p2align	4, 0x0
kept_artifact:
	.word	1414481742
	.word	1
	.xword	.L__unnamed_8
	.xword	.L__unnamed_9
	.xword	.L__unnamed_10
	.xword	.L__unnamed_11
	.xword	.L__unnamed_29
	.xword	.L__unnamed_53
	.xword	kept.cache_bytes.0
	.xword	1152
	.xword	0
	.xword	0
	.word	2
	.word	7
	.word	3
	.word	1
	.size	kept_artifact, 104

	.section	".note.GNU-stack","",@progbits
