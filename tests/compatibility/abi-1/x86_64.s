	.file	"ingot"
	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI0_0:
	.quad	32
	.quad	48
.LCPI0_1:
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	16
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.text
	.p2align	4
	.type	kept.pack.0,@function
kept.pack.0:
	.cfi_startproc
	leaq	112(%rsi), %rax
	movq	$-4, %rcx
	xorl	%edx, %edx
	.p2align	4
.LBB0_1:
	addq	$4, %rcx
	movl	%ecx, %r8d
	andl	$4, %r8d
	movq	%rdx, %r9
	andq	$-128, %r9
	addq	%rdi, %r9
	prefetcht1	-48(%rax,%rdx)
	movups	-112(%rax,%rdx), %xmm0
	prefetcht1	-32(%rax,%rdx)
	movups	-96(%rax,%rdx), %xmm1
	prefetcht1	-16(%rax,%rdx)
	movups	-80(%rax,%rdx), %xmm2
	prefetcht1	(%rax,%rdx)
	movups	-64(%rax,%rdx), %xmm3
	movaps	%xmm0, %xmm4
	movlhps	%xmm2, %xmm4
	unpckhpd	%xmm2, %xmm0
	movaps	%xmm1, %xmm2
	movlhps	%xmm3, %xmm2
	unpckhpd	%xmm3, %xmm1
	movaps	%xmm4, %xmm3
	shufps	$136, %xmm2, %xmm3
	shufps	$216, %xmm3, %xmm3
	shufps	$221, %xmm2, %xmm4
	shufps	$216, %xmm4, %xmm4
	movaps	%xmm0, %xmm2
	shufps	$136, %xmm1, %xmm2
	shufps	$216, %xmm2, %xmm2
	shufps	$221, %xmm1, %xmm0
	shufps	$216, %xmm0, %xmm0
	movups	%xmm3, (%r9,%r8,4)
	movups	%xmm4, 32(%r9,%r8,4)
	movups	%xmm2, 64(%r9,%r8,4)
	movups	%xmm0, 96(%r9,%r8,4)
	addq	$64, %rdx
	cmpq	$12, %rcx
	jb	.LBB0_1
	addq	$256, %rdi
	addq	$256, %rsi
	movq	$-1, %rax
	movdqa	.LCPI0_0(%rip), %xmm0
	movdqa	.LCPI0_1(%rip), %xmm1
	xorps	%xmm2, %xmm2
	.p2align	4
.LBB0_3:
	movq	%rsi, %xmm3
	pshufd	$68, %xmm3, %xmm3
	movdqa	%xmm3, %xmm4
	paddq	%xmm0, %xmm4
	paddq	%xmm1, %xmm3
	movq	%xmm3, %rcx
	pextrq	$1, %xmm3, %rdx
	movq	%xmm4, %r8
	pextrq	$1, %xmm4, %r9
	movss	(%rcx), %xmm3
	insertps	$16, (%rdx), %xmm3
	insertps	$32, (%r8), %xmm3
	insertps	$48, (%r9), %xmm3
	movups	%xmm2, 16(%rdi)
	movups	%xmm3, (%rdi)
	incq	%rax
	addq	$32, %rdi
	addq	$4, %rsi
	cmpq	$3, %rax
	jb	.LBB0_3
	retq
.Lfunc_end0:
	.size	kept.pack.0, .Lfunc_end0-kept.pack.0
	.cfi_endproc

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI1_0:
	.quad	96
	.quad	112
.LCPI1_1:
	.quad	64
	.quad	80
.LCPI1_2:
	.quad	32
	.quad	48
.LCPI1_3:
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	16
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
.LCPI1_4:
	.long	0
	.long	1
	.long	2
	.long	3
.LCPI1_5:
	.long	4
	.long	5
	.long	6
	.long	7
	.text
	.p2align	4
	.type	kept.unpack.0,@function
kept.unpack.0:
	.cfi_startproc
	movq	%rdi, %xmm0
	pshufd	$68, %xmm0, %xmm0
	movdqa	.LCPI1_0(%rip), %xmm1
	paddq	%xmm0, %xmm1
	movdqa	%xmm1, -24(%rsp)
	movdqa	.LCPI1_1(%rip), %xmm2
	paddq	%xmm0, %xmm2
	movdqa	.LCPI1_2(%rip), %xmm3
	paddq	%xmm0, %xmm3
	paddq	.LCPI1_3(%rip), %xmm0
	xorl	%eax, %eax
	movl	$8, %ecx
	movdqa	.LCPI1_4(%rip), %xmm4
	movdqa	.LCPI1_5(%rip), %xmm5
	jmp	.LBB1_1
	.p2align	4
.LBB1_19:
	subq	$-128, %rsi
	cmpq	$12, %rax
	leaq	8(%rax), %rax
	jae	.LBB1_20
.LBB1_1:
	movl	$20, %edx
	subq	%rax, %rdx
	cmpq	$8, %rdx
	cmovgeq	%rcx, %rdx
	movd	%edx, %xmm6
	pshufd	$0, %xmm6, %xmm1
	movq	%rax, %xmm7
	pshufd	$68, %xmm7, %xmm7
	psllq	$4, %xmm7
	movdqa	-24(%rsp), %xmm8
	paddq	%xmm7, %xmm8
	movdqa	%xmm2, %xmm9
	paddq	%xmm7, %xmm9
	movdqa	%xmm3, %xmm10
	paddq	%xmm7, %xmm10
	paddq	%xmm0, %xmm7
	movq	$-1, %rdx
	movq	%rsi, %rdi
	jmp	.LBB1_2
	.p2align	4
.LBB1_18:
	addq	$32, %rdi
	cmpq	$3, %rdx
	jae	.LBB1_19
.LBB1_2:
	incq	%rdx
	movq	%rdx, %xmm11
	pshufd	$68, %xmm11, %xmm11
	psllq	$2, %xmm11
	movdqa	%xmm7, %xmm14
	paddq	%xmm11, %xmm14
	movups	(%rdi), %xmm13
	movups	16(%rdi), %xmm12
	movdqa	%xmm1, %xmm15
	pcmpgtd	%xmm4, %xmm15
	movdqa	%xmm1, %xmm6
	pcmpgtd	%xmm5, %xmm6
	packssdw	%xmm6, %xmm15
	packsswb	%xmm15, %xmm15
	pmovmskb	%xmm15, %r8d
	testb	$1, %r8b
	je	.LBB1_4
	movq	%xmm14, %r9
	movss	%xmm13, (%r9)
.LBB1_4:
	testb	$2, %r8b
	je	.LBB1_6
	pextrq	$1, %xmm14, %r9
	extractps	$1, %xmm13, (%r9)
.LBB1_6:
	movdqa	%xmm10, %xmm14
	paddq	%xmm11, %xmm14
	testb	$4, %r8b
	je	.LBB1_8
	movq	%xmm14, %r9
	extractps	$2, %xmm13, (%r9)
.LBB1_8:
	testb	$8, %r8b
	je	.LBB1_10
	pextrq	$1, %xmm14, %r9
	extractps	$3, %xmm13, (%r9)
.LBB1_10:
	movdqa	%xmm9, %xmm13
	paddq	%xmm11, %xmm13
	testb	$16, %r8b
	je	.LBB1_12
	movq	%xmm13, %r9
	movss	%xmm12, (%r9)
.LBB1_12:
	testb	$32, %r8b
	je	.LBB1_14
	pextrq	$1, %xmm13, %r9
	extractps	$1, %xmm12, (%r9)
.LBB1_14:
	paddq	%xmm8, %xmm11
	testb	$64, %r8b
	je	.LBB1_16
	movq	%xmm11, %r9
	extractps	$2, %xmm12, (%r9)
.LBB1_16:
	testb	$-128, %r8b
	je	.LBB1_18
	pextrq	$1, %xmm11, %r8
	extractps	$3, %xmm12, (%r8)
	jmp	.LBB1_18
.LBB1_20:
	retq
.Lfunc_end1:
	.size	kept.unpack.0, .Lfunc_end1-kept.unpack.0
	.cfi_endproc

	.p2align	4
	.type	kept.contraction.0,@function
kept.contraction.0:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%r15
	.cfi_def_cfa_offset 24
	pushq	%r14
	.cfi_def_cfa_offset 32
	pushq	%r13
	.cfi_def_cfa_offset 40
	pushq	%r12
	.cfi_def_cfa_offset 48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	subq	$248, %rsp
	.cfi_def_cfa_offset 304
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	.cfi_offset %rbp, -16
	movq	%rdi, 64(%rsp)
	movq	(%rdi), %rax
	movq	(%rax), %rsi
	leaq	(,%rsi,4), %rax
	leaq	(%rax,%rax,4), %rax
	testq	%rax, %rax
	jle	.LBB2_44
	movq	64(%rsp), %rax
	movq	8(%rax), %rcx
	movq	%rcx, 40(%rsp)
	movq	72(%rax), %rcx
	movq	%rcx, 56(%rsp)
	movq	80(%rax), %rcx
	movq	%rcx, 80(%rsp)
	movq	88(%rax), %rcx
	movq	%rcx, 144(%rsp)
	movq	96(%rax), %rdi
	leaq	11(%rsi), %rax
	movabsq	$3074457345618258603, %rcx
	imulq	%rcx
	movq	%rdx, %rax
	shrq	$63, %rax
	sarq	%rdx
	addq	%rax, %rdx
	cmpq	$2, %rdx
	movl	$1, %ecx
	cmovgeq	%rdx, %rcx
	leaq	(%rcx,%rsi), %rax
	decq	%rax
	movq	%rax, %rdx
	orq	%rcx, %rdx
	shrq	$32, %rdx
	je	.LBB2_2
	cqto
	idivq	%rcx
	jmp	.LBB2_4
.LBB2_2:
	xorl	%edx, %edx
	divl	%ecx
.LBB2_4:
	addq	$5, %rax
	movabsq	$3074457345618258603, %rcx
	imulq	%rcx
	movq	%rdx, %rcx
	shrq	$63, %rcx
	addq	%rdx, %rcx
	cmpq	$2, %rcx
	movl	$1, %eax
	cmovgeq	%rcx, %rax
	testq	%rsi, %rsi
	jle	.LBB2_44
	leaq	(%rax,%rax), %rcx
	leaq	(%rcx,%rcx,2), %rcx
	movq	%rcx, 128(%rsp)
	imulq	$480, %rax, %rax
	movq	%rax, 120(%rsp)
	xorl	%eax, %eax
	movq	%rsi, 136(%rsp)
	jmp	.LBB2_7
	.p2align	4
.LBB2_6:
	movq	160(%rsp), %rdi
	addq	120(%rsp), %rdi
	movq	136(%rsp), %rsi
	movq	152(%rsp), %rax
	cmpq	%rsi, %rax
	jge	.LBB2_44
.LBB2_7:
	movq	%rax, %rcx
	movq	128(%rsp), %rax
	addq	%rcx, %rax
	cmpq	%rsi, %rax
	movq	%rsi, %rbx
	movq	%rax, 152(%rsp)
	cmovlq	%rax, %rbx
	movq	%rbx, %rdx
	movq	%rcx, 48(%rsp)
	subq	%rcx, %rdx
	cmpq	$1, %rdx
	movl	$8, %esi
	movl	$32, %eax
	cmoveq	%rax, %rsi
	cmpq	$2, %rdx
	movl	$16, %eax
	cmoveq	%rax, %rsi
	movq	%rdx, 168(%rsp)
	leaq	5(%rdx), %rax
	movabsq	$3074457345618258603, %rcx
	imulq	%rcx
	movq	%rdx, %rax
	shrq	$63, %rax
	leaq	(%rdx,%rax), %rcx
	movq	%rcx, 208(%rsp)
	addq	%rdx, %rax
	addq	$31, %rax
	movq	%rax, 200(%rsp)
	leal	(,%rsi,4), %eax
	movq	%rax, 176(%rsp)
	movq	144(%rsp), %r12
	movq	%rdi, 160(%rsp)
	movq	%rdi, 72(%rsp)
	movq	$0, 88(%rsp)
	xorl	%r14d, %r14d
	movq	%rbx, 224(%rsp)
	movq	%rsi, 184(%rsp)
	jmp	.LBB2_9
	.p2align	4
.LBB2_8:
	movq	184(%rsp), %rsi
	subq	%rsi, 88(%rsp)
	movq	176(%rsp), %rax
	addq	%rax, 72(%rsp)
	addq	%rax, %r12
	movq	192(%rsp), %r14
	cmpq	$19, %r14
	jg	.LBB2_6
.LBB2_9:
	leaq	(%r14,%rsi), %rax
	cmpq	$20, %rax
	movl	$20, %ebp
	movq	%rax, 192(%rsp)
	cmovlq	%rax, %rbp
	leaq	8(%r14), %rcx
	cmpq	$12, %r14
	movl	$0, %eax
	cmovlq	%rcx, %rax
	cmpq	48(%rsp), %rbx
	jle	.LBB2_8
	movq	80(%rsp), %rdi
	leaq	(%rdi,%rax,4), %rcx
	shrq	$3, %rax
	leaq	(%rax,%rax,2), %rax
	shlq	$5, %rax
	addq	%rcx, %rax
	movq	%rax, 216(%rsp)
	movq	168(%rsp), %rcx
	movq	%rcx, %rax
	xorq	$2, %rax
	xorq	$1, %rcx
	movq	%rbp, %rdx
	subq	%r14, %rdx
	movq	%rdx, %rsi
	xorq	$32, %rsi
	orq	%rcx, %rsi
	sete	7(%rsp)
	movq	%r14, %rcx
	shrq	$3, %rcx
	leaq	(%rdi,%r14,4), %rsi
	leaq	(%rcx,%rcx,2), %rcx
	shlq	$5, %rcx
	addq	%rsi, %rcx
	movq	%rcx, 96(%rsp)
	xorq	$16, %rdx
	orq	%rax, %rdx
	sete	6(%rsp)
	movq	72(%rsp), %r15
	movq	48(%rsp), %rax
	jmp	.LBB2_12
	.p2align	4
.LBB2_11:
	addq	$480, %r15
	movq	232(%rsp), %rax
	cmpq	%rbx, %rax
	jge	.LBB2_8
.LBB2_12:
	movq	%rax, 32(%rsp)
	addq	$6, %rax
	cmpq	%rbx, %rax
	movq	%rbx, %rcx
	movq	%rax, 232(%rsp)
	cmovlq	%rax, %rcx
	movq	%rcx, 104(%rsp)
	movq	%r14, %r13
	cmpb	$0, 7(%rsp)
	je	.LBB2_14
	movq	32(%rsp), %rdi
	shlq	$4, %rdi
	addq	56(%rsp), %rdi
	movq	96(%rsp), %rsi
	movq	40(%rsp), %rdx
	callq	kept.tile_f32_1x32.0
	movq	%rbp, %r13
.LBB2_14:
	movq	%r15, 240(%rsp)
	cmpb	$0, 6(%rsp)
	je	.LBB2_16
	movq	32(%rsp), %rdi
	shlq	$4, %rdi
	addq	56(%rsp), %rdi
	movq	96(%rsp), %rsi
	movq	40(%rsp), %rdx
	callq	kept.tile_f32_2x16.0
	movq	%rbp, %r13
.LBB2_16:
	cmpq	%rbp, %r13
	jge	.LBB2_39
	movq	32(%rsp), %rax
	subq	48(%rsp), %rax
	movabsq	$3074457345618258603, %rcx
	imulq	%rcx
	movq	%rdx, %rcx
	movq	200(%rsp), %rax
	movq	%rax, %rdx
	movq	208(%rsp), %rsi
	orq	%rsi, %rdx
	shrq	$32, %rdx
	je	.LBB2_18
	cqto
	idivq	%rsi
	jmp	.LBB2_20
.LBB2_18:
	xorl	%edx, %edx
	divl	%esi
.LBB2_20:
	movq	104(%rsp), %rsi
	movq	32(%rsp), %rdx
	subq	%rdx, %rsi
	movq	%rsi, 112(%rsp)
	movq	%rcx, %rsi
	shrq	$63, %rsi
	addq	%rcx, %rsi
	cmpq	$64, %rax
	movl	$64, %ecx
	cmovgeq	%rcx, %rax
	movq	%rax, 24(%rsp)
	imulq	%rax, %rsi
	movq	216(%rsp), %rcx
	leaq	(%rcx,%rsi,4), %rax
	movq	%rax, 16(%rsp)
	shlq	$4, %rdx
	addq	56(%rsp), %rdx
	movq	%rdx, 8(%rsp)
	movq	88(%rsp), %rax
	addq	%r13, %rax
	movq	40(%rsp), %rcx
	leaq	(%rcx,%rax,4), %r15
	movq	80(%rsp), %rax
	leaq	(%rax,%r13,4), %rbx
	jmp	.LBB2_21
.LBB2_33:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_5x8.0
	.p2align	4
.LBB2_38:
	addq	$32, %r15
	addq	$32, %rbx
	addq	$29, %r13
	cmpq	%rbp, %r13
	jge	.LBB2_39
.LBB2_21:
	movq	%r13, %rax
	shrq	$3, %rax
	leaq	(%rax,%rax,2), %rsi
	shlq	$5, %rsi
	addq	%rbx, %rsi
	addq	$-21, %r13
	cmpq	$-5, %r13
	jl	.LBB2_30
	movq	112(%rsp), %rax
	decq	%rax
	cmpq	$5, %rax
	ja	.LBB2_38
	leaq	.LJTI2_1(%rip), %rcx
	movslq	(%rcx,%rax,4), %rax
	addq	%rcx, %rax
	jmpq	*%rax
.LBB2_29:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_1x4.0
	jmp	.LBB2_38
	.p2align	4
.LBB2_30:
	movq	112(%rsp), %rax
	decq	%rax
	cmpq	$5, %rax
	ja	.LBB2_38
	leaq	.LJTI2_0(%rip), %rcx
	movslq	(%rcx,%rax,4), %rax
	addq	%rcx, %rax
	jmpq	*%rax
.LBB2_37:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_1x8.0
	jmp	.LBB2_38
.LBB2_25:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_5x4.0
	jmp	.LBB2_38
.LBB2_27:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_3x4.0
	jmp	.LBB2_38
.LBB2_35:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_3x8.0
	jmp	.LBB2_38
.LBB2_26:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_4x4.0
	jmp	.LBB2_38
.LBB2_34:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_4x8.0
	jmp	.LBB2_38
.LBB2_28:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_2x4.0
	jmp	.LBB2_38
.LBB2_36:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_2x8.0
	jmp	.LBB2_38
.LBB2_24:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_6x4.0
	jmp	.LBB2_38
.LBB2_32:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_6x8.0
	jmp	.LBB2_38
	.p2align	4
.LBB2_39:
	movq	40(%rsp), %rax
	movq	240(%rsp), %r15
	movq	%r15, %rcx
	movq	32(%rsp), %rdi
	movq	104(%rsp), %r8
	cmpq	%rdi, %r8
	movq	224(%rsp), %rbx
	jg	.LBB2_40
	jmp	.LBB2_11
	.p2align	4
.LBB2_43:
	incq	%rdi
	addq	$80, %rcx
	addq	$192, %rax
	cmpq	%r8, %rdi
	jge	.LBB2_11
.LBB2_40:
	cmpq	%r14, %rbp
	jle	.LBB2_43
	xorl	%edx, %edx
	.p2align	4
.LBB2_42:
	movups	(%rax,%rdx,4), %xmm0
	movups	(%r12,%rdx,4), %xmm1
	addps	%xmm0, %xmm1
	movups	%xmm1, (%rcx,%rdx,4)
	leaq	(%r14,%rdx), %rsi
	addq	$4, %rsi
	addq	$4, %rdx
	cmpq	%rbp, %rsi
	jl	.LBB2_42
	jmp	.LBB2_43
.LBB2_44:
	movq	64(%rsp), %rcx
	movq	56(%rcx), %rdi
	testq	%rdi, %rdi
	je	.LBB2_46
	movq	(%rcx), %rax
	movq	64(%rcx), %rsi
	movq	(%rax), %rax
	imulq	$180, %rax, %rdx
	leaq	(%rax,%rax,2), %rcx
	shlq	$5, %rcx
	addq	$400, %rcx
	callq	*(%rdi)
.LBB2_46:
	addq	$248, %rsp
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%r12
	.cfi_def_cfa_offset 40
	popq	%r13
	.cfi_def_cfa_offset 32
	popq	%r14
	.cfi_def_cfa_offset 24
	popq	%r15
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end2:
	.size	kept.contraction.0, .Lfunc_end2-kept.contraction.0
	.cfi_endproc
	.section	.rodata,"a",@progbits
	.p2align	2, 0x0
.LJTI2_0:
	.long	.LBB2_37-.LJTI2_0
	.long	.LBB2_36-.LJTI2_0
	.long	.LBB2_35-.LJTI2_0
	.long	.LBB2_34-.LJTI2_0
	.long	.LBB2_33-.LJTI2_0
	.long	.LBB2_32-.LJTI2_0
.LJTI2_1:
	.long	.LBB2_29-.LJTI2_1
	.long	.LBB2_28-.LJTI2_1
	.long	.LBB2_27-.LJTI2_1
	.long	.LBB2_26-.LJTI2_1
	.long	.LBB2_25-.LJTI2_1
	.long	.LBB2_24-.LJTI2_1

	.text
	.p2align	4
	.type	kept.tile_f32_1x32.0,@function
kept.tile_f32_1x32.0:
	.cfi_startproc
	movups	128(%rsi), %xmm6
	movups	144(%rsi), %xmm5
	movups	256(%rsi), %xmm4
	movups	272(%rsi), %xmm3
	movups	384(%rsi), %xmm1
	movups	400(%rsi), %xmm7
	movss	(%rdi), %xmm2
	movss	4(%rdi), %xmm0
	shufps	$0, %xmm2, %xmm2
	movups	(%rsi), %xmm9
	movups	16(%rsi), %xmm8
	mulps	%xmm2, %xmm9
	mulps	%xmm2, %xmm8
	mulps	%xmm2, %xmm6
	mulps	%xmm2, %xmm5
	mulps	%xmm2, %xmm4
	mulps	%xmm2, %xmm3
	mulps	%xmm2, %xmm1
	mulps	%xmm7, %xmm2
	xorps	%xmm7, %xmm7
	addps	%xmm7, %xmm9
	addps	%xmm7, %xmm8
	addps	%xmm7, %xmm6
	addps	%xmm7, %xmm5
	addps	%xmm7, %xmm4
	addps	%xmm7, %xmm3
	addps	%xmm7, %xmm1
	addps	%xmm7, %xmm2
	movups	32(%rsi), %xmm7
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm0, %xmm7
	addps	%xmm9, %xmm7
	movups	48(%rsi), %xmm9
	mulps	%xmm0, %xmm9
	addps	%xmm8, %xmm9
	movups	160(%rsi), %xmm8
	mulps	%xmm0, %xmm8
	addps	%xmm6, %xmm8
	movups	176(%rsi), %xmm6
	mulps	%xmm0, %xmm6
	addps	%xmm5, %xmm6
	movups	288(%rsi), %xmm5
	mulps	%xmm0, %xmm5
	addps	%xmm4, %xmm5
	movups	304(%rsi), %xmm4
	mulps	%xmm0, %xmm4
	addps	%xmm3, %xmm4
	movups	416(%rsi), %xmm3
	mulps	%xmm0, %xmm3
	addps	%xmm1, %xmm3
	movups	432(%rsi), %xmm1
	mulps	%xmm1, %xmm0
	movss	8(%rdi), %xmm1
	addps	%xmm2, %xmm0
	movups	64(%rsi), %xmm2
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm1, %xmm2
	addps	%xmm7, %xmm2
	movups	80(%rsi), %xmm7
	mulps	%xmm1, %xmm7
	addps	%xmm9, %xmm7
	movups	192(%rsi), %xmm9
	mulps	%xmm1, %xmm9
	addps	%xmm8, %xmm9
	movups	208(%rsi), %xmm8
	mulps	%xmm1, %xmm8
	addps	%xmm6, %xmm8
	movups	320(%rsi), %xmm6
	mulps	%xmm1, %xmm6
	addps	%xmm5, %xmm6
	movups	336(%rsi), %xmm5
	mulps	%xmm1, %xmm5
	addps	%xmm4, %xmm5
	movups	448(%rsi), %xmm4
	mulps	%xmm1, %xmm4
	addps	%xmm3, %xmm4
	movups	464(%rsi), %xmm3
	mulps	%xmm3, %xmm1
	movss	12(%rdi), %xmm3
	addps	%xmm0, %xmm1
	movups	96(%rsi), %xmm0
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm3, %xmm0
	addps	%xmm2, %xmm0
	movups	112(%rsi), %xmm2
	mulps	%xmm3, %xmm2
	addps	%xmm7, %xmm2
	movups	224(%rsi), %xmm7
	mulps	%xmm3, %xmm7
	addps	%xmm9, %xmm7
	movups	240(%rsi), %xmm9
	mulps	%xmm3, %xmm9
	addps	%xmm8, %xmm9
	movups	352(%rsi), %xmm8
	mulps	%xmm3, %xmm8
	addps	%xmm6, %xmm8
	movups	368(%rsi), %xmm6
	mulps	%xmm3, %xmm6
	addps	%xmm5, %xmm6
	movups	480(%rsi), %xmm5
	mulps	%xmm3, %xmm5
	addps	%xmm4, %xmm5
	movups	496(%rsi), %xmm4
	mulps	%xmm4, %xmm3
	addps	%xmm1, %xmm3
	movups	%xmm0, (%rdx)
	movups	%xmm2, 16(%rdx)
	movups	%xmm7, 32(%rdx)
	movups	%xmm9, 48(%rdx)
	movups	%xmm8, 64(%rdx)
	movups	%xmm6, 80(%rdx)
	movups	%xmm5, 96(%rdx)
	movups	%xmm3, 112(%rdx)
	retq
.Lfunc_end3:
	.size	kept.tile_f32_1x32.0, .Lfunc_end3-kept.tile_f32_1x32.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_2x16.0,@function
kept.tile_f32_2x16.0:
	.cfi_startproc
	movups	128(%rsi), %xmm5
	movups	144(%rsi), %xmm6
	movss	(%rdi), %xmm9
	movss	4(%rdi), %xmm3
	movss	8(%rdi), %xmm1
	movss	12(%rdi), %xmm0
	shufps	$0, %xmm9, %xmm9
	movups	(%rsi), %xmm8
	movups	16(%rsi), %xmm7
	movups	32(%rsi), %xmm4
	movups	48(%rsi), %xmm2
	movaps	%xmm9, %xmm12
	mulps	%xmm8, %xmm12
	xorps	%xmm11, %xmm11
	addps	%xmm11, %xmm12
	movaps	%xmm9, %xmm13
	mulps	%xmm7, %xmm13
	addps	%xmm11, %xmm13
	movaps	%xmm9, %xmm14
	mulps	%xmm5, %xmm14
	addps	%xmm11, %xmm14
	mulps	%xmm6, %xmm9
	addps	%xmm11, %xmm9
	movss	16(%rdi), %xmm10
	shufps	$0, %xmm10, %xmm10
	mulps	%xmm10, %xmm8
	addps	%xmm11, %xmm8
	mulps	%xmm10, %xmm7
	addps	%xmm11, %xmm7
	mulps	%xmm10, %xmm5
	addps	%xmm11, %xmm5
	mulps	%xmm6, %xmm10
	addps	%xmm11, %xmm10
	movups	160(%rsi), %xmm6
	movups	176(%rsi), %xmm15
	shufps	$0, %xmm3, %xmm3
	movaps	%xmm3, %xmm11
	mulps	%xmm4, %xmm11
	addps	%xmm12, %xmm11
	movaps	%xmm3, %xmm12
	mulps	%xmm2, %xmm12
	addps	%xmm13, %xmm12
	movaps	%xmm3, %xmm13
	mulps	%xmm6, %xmm13
	addps	%xmm14, %xmm13
	mulps	%xmm15, %xmm3
	addps	%xmm9, %xmm3
	movss	20(%rdi), %xmm9
	shufps	$0, %xmm9, %xmm9
	mulps	%xmm9, %xmm4
	addps	%xmm8, %xmm4
	mulps	%xmm9, %xmm2
	addps	%xmm7, %xmm2
	mulps	%xmm9, %xmm6
	addps	%xmm5, %xmm6
	mulps	%xmm15, %xmm9
	addps	%xmm10, %xmm9
	movups	64(%rsi), %xmm8
	movups	80(%rsi), %xmm7
	movups	192(%rsi), %xmm5
	movups	208(%rsi), %xmm14
	shufps	$0, %xmm1, %xmm1
	movaps	%xmm1, %xmm10
	mulps	%xmm8, %xmm10
	addps	%xmm11, %xmm10
	movaps	%xmm1, %xmm11
	mulps	%xmm7, %xmm11
	addps	%xmm12, %xmm11
	movaps	%xmm1, %xmm12
	mulps	%xmm5, %xmm12
	addps	%xmm13, %xmm12
	mulps	%xmm14, %xmm1
	addps	%xmm3, %xmm1
	movss	24(%rdi), %xmm3
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm3, %xmm8
	addps	%xmm4, %xmm8
	mulps	%xmm3, %xmm7
	addps	%xmm2, %xmm7
	mulps	%xmm3, %xmm5
	addps	%xmm6, %xmm5
	mulps	%xmm14, %xmm3
	addps	%xmm9, %xmm3
	movups	96(%rsi), %xmm2
	movups	112(%rsi), %xmm4
	movups	224(%rsi), %xmm6
	movups	240(%rsi), %xmm9
	shufps	$0, %xmm0, %xmm0
	movaps	%xmm0, %xmm13
	mulps	%xmm2, %xmm13
	addps	%xmm10, %xmm13
	movaps	%xmm0, %xmm10
	mulps	%xmm4, %xmm10
	addps	%xmm11, %xmm10
	movaps	%xmm0, %xmm11
	mulps	%xmm6, %xmm11
	addps	%xmm12, %xmm11
	mulps	%xmm9, %xmm0
	addps	%xmm1, %xmm0
	movss	28(%rdi), %xmm1
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm1, %xmm2
	addps	%xmm8, %xmm2
	mulps	%xmm1, %xmm4
	addps	%xmm7, %xmm4
	mulps	%xmm1, %xmm6
	addps	%xmm5, %xmm6
	mulps	%xmm9, %xmm1
	addps	%xmm3, %xmm1
	movups	%xmm13, (%rdx)
	movups	%xmm10, 16(%rdx)
	movups	%xmm11, 32(%rdx)
	movups	%xmm0, 48(%rdx)
	movups	%xmm2, 192(%rdx)
	movups	%xmm4, 208(%rdx)
	movups	%xmm6, 224(%rdx)
	movups	%xmm1, 240(%rdx)
	retq
.Lfunc_end4:
	.size	kept.tile_f32_2x16.0, .Lfunc_end4-kept.tile_f32_2x16.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_6x4.0,@function
kept.tile_f32_6x4.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm1
	movss	(%rdi), %xmm6
	movss	16(%rdi), %xmm4
	movss	32(%rdi), %xmm2
	movss	48(%rdi), %xmm0
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm1, %xmm6
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm6
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm1, %xmm4
	addps	%xmm3, %xmm4
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm1, %xmm2
	addps	%xmm3, %xmm2
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm1, %xmm0
	addps	%xmm3, %xmm0
	movss	64(%rdi), %xmm8
	shufps	$0, %xmm8, %xmm8
	mulps	%xmm1, %xmm8
	addps	%xmm3, %xmm8
	movss	80(%rdi), %xmm9
	shufps	$0, %xmm9, %xmm9
	mulps	%xmm1, %xmm9
	addps	%xmm3, %xmm9
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm11
	movss	4(%rdi), %xmm7
	movss	20(%rdi), %xmm5
	movss	36(%rdi), %xmm3
	movss	52(%rdi), %xmm1
	shufps	$0, %xmm7, %xmm7
	mulps	%xmm11, %xmm7
	addps	%xmm6, %xmm7
	shufps	$0, %xmm5, %xmm5
	mulps	%xmm11, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm11, %xmm3
	addps	%xmm2, %xmm3
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm11, %xmm1
	addps	%xmm0, %xmm1
	movss	68(%rdi), %xmm10
	shufps	$0, %xmm10, %xmm10
	mulps	%xmm11, %xmm10
	addps	%xmm8, %xmm10
	movss	84(%rdi), %xmm8
	shufps	$0, %xmm8, %xmm8
	mulps	%xmm11, %xmm8
	addps	%xmm9, %xmm8
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm9
	movss	8(%rdi), %xmm6
	movss	24(%rdi), %xmm4
	movss	40(%rdi), %xmm2
	movss	56(%rdi), %xmm0
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm9, %xmm6
	addps	%xmm7, %xmm6
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm9, %xmm4
	addps	%xmm5, %xmm4
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm9, %xmm2
	addps	%xmm3, %xmm2
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm9, %xmm0
	addps	%xmm1, %xmm0
	movss	72(%rdi), %xmm1
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm9, %xmm1
	addps	%xmm10, %xmm1
	movss	88(%rdi), %xmm3
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm9, %xmm3
	addps	%xmm8, %xmm3
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm10
	movss	12(%rdi), %xmm5
	movss	28(%rdi), %xmm7
	movss	44(%rdi), %xmm8
	movss	60(%rdi), %xmm9
	shufps	$0, %xmm5, %xmm5
	mulps	%xmm10, %xmm5
	addps	%xmm6, %xmm5
	shufps	$0, %xmm7, %xmm7
	mulps	%xmm10, %xmm7
	addps	%xmm4, %xmm7
	shufps	$0, %xmm8, %xmm8
	mulps	%xmm10, %xmm8
	addps	%xmm2, %xmm8
	shufps	$0, %xmm9, %xmm9
	mulps	%xmm10, %xmm9
	addps	%xmm0, %xmm9
	movss	76(%rdi), %xmm0
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm10, %xmm0
	addps	%xmm1, %xmm0
	movss	92(%rdi), %xmm1
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm10, %xmm1
	addps	%xmm3, %xmm1
	movups	%xmm5, (%rdx)
	movups	%xmm7, 192(%rdx)
	movups	%xmm8, 384(%rdx)
	movups	%xmm9, 576(%rdx)
	movups	%xmm0, 768(%rdx)
	movups	%xmm1, 960(%rdx)
	retq
.Lfunc_end5:
	.size	kept.tile_f32_6x4.0, .Lfunc_end5-kept.tile_f32_6x4.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_5x4.0,@function
kept.tile_f32_5x4.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm1
	movss	(%rdi), %xmm6
	movss	16(%rdi), %xmm4
	movss	32(%rdi), %xmm2
	movss	48(%rdi), %xmm0
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm1, %xmm6
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm6
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm1, %xmm4
	addps	%xmm3, %xmm4
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm1, %xmm2
	addps	%xmm3, %xmm2
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm1, %xmm0
	addps	%xmm3, %xmm0
	movss	64(%rdi), %xmm8
	shufps	$0, %xmm8, %xmm8
	mulps	%xmm1, %xmm8
	addps	%xmm3, %xmm8
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm10
	movss	4(%rdi), %xmm7
	movss	20(%rdi), %xmm5
	movss	36(%rdi), %xmm3
	movss	52(%rdi), %xmm1
	shufps	$0, %xmm7, %xmm7
	mulps	%xmm10, %xmm7
	addps	%xmm6, %xmm7
	shufps	$0, %xmm5, %xmm5
	mulps	%xmm10, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm10, %xmm3
	addps	%xmm2, %xmm3
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm10, %xmm1
	addps	%xmm0, %xmm1
	movss	68(%rdi), %xmm9
	shufps	$0, %xmm9, %xmm9
	mulps	%xmm10, %xmm9
	addps	%xmm8, %xmm9
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm8
	movss	8(%rdi), %xmm6
	movss	24(%rdi), %xmm4
	movss	40(%rdi), %xmm2
	movss	56(%rdi), %xmm0
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm8, %xmm6
	addps	%xmm7, %xmm6
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm8, %xmm4
	addps	%xmm5, %xmm4
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm8, %xmm2
	addps	%xmm3, %xmm2
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm8, %xmm0
	addps	%xmm1, %xmm0
	movss	72(%rdi), %xmm1
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm8, %xmm1
	addps	%xmm9, %xmm1
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm9
	movss	12(%rdi), %xmm3
	movss	28(%rdi), %xmm5
	movss	44(%rdi), %xmm7
	movss	60(%rdi), %xmm8
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm9, %xmm3
	addps	%xmm6, %xmm3
	shufps	$0, %xmm5, %xmm5
	mulps	%xmm9, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm7, %xmm7
	mulps	%xmm9, %xmm7
	addps	%xmm2, %xmm7
	shufps	$0, %xmm8, %xmm8
	mulps	%xmm9, %xmm8
	addps	%xmm0, %xmm8
	movss	76(%rdi), %xmm0
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm9, %xmm0
	addps	%xmm1, %xmm0
	movups	%xmm3, (%rdx)
	movups	%xmm5, 192(%rdx)
	movups	%xmm7, 384(%rdx)
	movups	%xmm8, 576(%rdx)
	movups	%xmm0, 768(%rdx)
	retq
.Lfunc_end6:
	.size	kept.tile_f32_5x4.0, .Lfunc_end6-kept.tile_f32_5x4.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_4x4.0,@function
kept.tile_f32_4x4.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm1
	movss	(%rdi), %xmm6
	movss	16(%rdi), %xmm4
	movss	32(%rdi), %xmm2
	movss	48(%rdi), %xmm0
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm1, %xmm6
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm6
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm1, %xmm4
	addps	%xmm3, %xmm4
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm1, %xmm2
	addps	%xmm3, %xmm2
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm1, %xmm0
	addps	%xmm3, %xmm0
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm8
	movss	4(%rdi), %xmm7
	movss	20(%rdi), %xmm5
	movss	36(%rdi), %xmm3
	movss	52(%rdi), %xmm1
	shufps	$0, %xmm7, %xmm7
	mulps	%xmm8, %xmm7
	addps	%xmm6, %xmm7
	shufps	$0, %xmm5, %xmm5
	mulps	%xmm8, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm8, %xmm3
	addps	%xmm2, %xmm3
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm8, %xmm1
	addps	%xmm0, %xmm1
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm8
	movss	8(%rdi), %xmm6
	movss	24(%rdi), %xmm4
	movss	40(%rdi), %xmm2
	movss	56(%rdi), %xmm0
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm8, %xmm6
	addps	%xmm7, %xmm6
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm8, %xmm4
	addps	%xmm5, %xmm4
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm8, %xmm2
	addps	%xmm3, %xmm2
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm8, %xmm0
	addps	%xmm1, %xmm0
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm1
	movss	12(%rdi), %xmm3
	movss	28(%rdi), %xmm5
	movss	44(%rdi), %xmm7
	movss	60(%rdi), %xmm8
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm1, %xmm3
	addps	%xmm6, %xmm3
	shufps	$0, %xmm5, %xmm5
	mulps	%xmm1, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm7, %xmm7
	mulps	%xmm1, %xmm7
	addps	%xmm2, %xmm7
	shufps	$0, %xmm8, %xmm8
	mulps	%xmm1, %xmm8
	addps	%xmm0, %xmm8
	movups	%xmm3, (%rdx)
	movups	%xmm5, 192(%rdx)
	movups	%xmm7, 384(%rdx)
	movups	%xmm8, 576(%rdx)
	retq
.Lfunc_end7:
	.size	kept.tile_f32_4x4.0, .Lfunc_end7-kept.tile_f32_4x4.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_3x4.0,@function
kept.tile_f32_3x4.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm1
	movss	(%rdi), %xmm4
	movss	16(%rdi), %xmm2
	movss	32(%rdi), %xmm0
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm1, %xmm4
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm4
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm1, %xmm2
	addps	%xmm3, %xmm2
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm1, %xmm0
	addps	%xmm3, %xmm0
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm5
	movss	4(%rdi), %xmm6
	movss	20(%rdi), %xmm3
	movss	36(%rdi), %xmm1
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm5, %xmm6
	addps	%xmm4, %xmm6
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm5, %xmm3
	addps	%xmm2, %xmm3
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm5, %xmm1
	addps	%xmm0, %xmm1
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm4
	movss	8(%rdi), %xmm5
	movss	24(%rdi), %xmm2
	movss	40(%rdi), %xmm0
	shufps	$0, %xmm5, %xmm5
	mulps	%xmm4, %xmm5
	addps	%xmm6, %xmm5
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm4, %xmm2
	addps	%xmm3, %xmm2
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm4, %xmm0
	addps	%xmm1, %xmm0
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm1
	movss	12(%rdi), %xmm3
	movss	28(%rdi), %xmm4
	movss	44(%rdi), %xmm6
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm1, %xmm3
	addps	%xmm5, %xmm3
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm1, %xmm4
	addps	%xmm2, %xmm4
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm1, %xmm6
	addps	%xmm0, %xmm6
	movups	%xmm3, (%rdx)
	movups	%xmm4, 192(%rdx)
	movups	%xmm6, 384(%rdx)
	retq
.Lfunc_end8:
	.size	kept.tile_f32_3x4.0, .Lfunc_end8-kept.tile_f32_3x4.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_2x4.0,@function
kept.tile_f32_2x4.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm0
	movss	(%rdi), %xmm1
	movss	16(%rdi), %xmm2
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm0, %xmm1
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm1
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm0, %xmm2
	addps	%xmm3, %xmm2
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm0
	movss	4(%rdi), %xmm3
	movss	20(%rdi), %xmm4
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm0, %xmm3
	addps	%xmm1, %xmm3
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm0, %xmm4
	addps	%xmm2, %xmm4
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm0
	movss	8(%rdi), %xmm1
	movss	24(%rdi), %xmm2
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm0, %xmm1
	addps	%xmm3, %xmm1
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm0, %xmm2
	addps	%xmm4, %xmm2
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm0
	movss	12(%rdi), %xmm3
	movss	28(%rdi), %xmm4
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm0, %xmm3
	addps	%xmm1, %xmm3
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm0, %xmm4
	addps	%xmm2, %xmm4
	movups	%xmm3, (%rdx)
	movups	%xmm4, 192(%rdx)
	retq
.Lfunc_end9:
	.size	kept.tile_f32_2x4.0, .Lfunc_end9-kept.tile_f32_2x4.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_1x4.0,@function
kept.tile_f32_1x4.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm0
	movss	(%rdi), %xmm1
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm0, %xmm1
	xorps	%xmm0, %xmm0
	addps	%xmm1, %xmm0
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm1
	movss	4(%rdi), %xmm2
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm1, %xmm2
	addps	%xmm0, %xmm2
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm0
	movss	8(%rdi), %xmm1
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm0, %xmm1
	addps	%xmm2, %xmm1
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm0
	movss	12(%rdi), %xmm2
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm0, %xmm2
	addps	%xmm1, %xmm2
	movups	%xmm2, (%rdx)
	retq
.Lfunc_end10:
	.size	kept.tile_f32_1x4.0, .Lfunc_end10-kept.tile_f32_1x4.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_6x8.0,@function
kept.tile_f32_6x8.0:
	.cfi_startproc
	movups	(%rsi), %xmm1
	movups	16(%rsi), %xmm0
	movss	(%rdi), %xmm6
	movss	16(%rdi), %xmm4
	movss	32(%rdi), %xmm3
	movss	48(%rdi), %xmm2
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm5
	mulps	%xmm1, %xmm5
	xorps	%xmm7, %xmm7
	addps	%xmm7, %xmm5
	mulps	%xmm0, %xmm6
	addps	%xmm7, %xmm6
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm15
	mulps	%xmm1, %xmm15
	addps	%xmm7, %xmm15
	mulps	%xmm0, %xmm4
	addps	%xmm7, %xmm4
	shufps	$0, %xmm3, %xmm3
	movaps	%xmm3, %xmm8
	mulps	%xmm1, %xmm8
	addps	%xmm7, %xmm8
	mulps	%xmm0, %xmm3
	addps	%xmm7, %xmm3
	shufps	$0, %xmm2, %xmm2
	movaps	%xmm2, %xmm11
	mulps	%xmm1, %xmm11
	addps	%xmm7, %xmm11
	mulps	%xmm0, %xmm2
	addps	%xmm7, %xmm2
	movss	64(%rdi), %xmm9
	shufps	$0, %xmm9, %xmm9
	movaps	%xmm9, %xmm10
	mulps	%xmm1, %xmm10
	addps	%xmm7, %xmm10
	movaps	%xmm10, -56(%rsp)
	mulps	%xmm0, %xmm9
	addps	%xmm7, %xmm9
	movss	80(%rdi), %xmm10
	shufps	$0, %xmm10, %xmm10
	mulps	%xmm10, %xmm1
	addps	%xmm7, %xmm1
	mulps	%xmm0, %xmm10
	addps	%xmm7, %xmm10
	movups	32(%rsi), %xmm12
	movups	48(%rsi), %xmm0
	movss	4(%rdi), %xmm7
	shufps	$0, %xmm7, %xmm7
	movaps	%xmm7, %xmm13
	mulps	%xmm12, %xmm13
	addps	%xmm5, %xmm13
	movss	20(%rdi), %xmm5
	mulps	%xmm0, %xmm7
	addps	%xmm6, %xmm7
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm14
	mulps	%xmm12, %xmm14
	addps	%xmm15, %xmm14
	movss	36(%rdi), %xmm6
	mulps	%xmm0, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm15
	mulps	%xmm12, %xmm15
	addps	%xmm8, %xmm15
	movss	52(%rdi), %xmm8
	mulps	%xmm0, %xmm6
	addps	%xmm3, %xmm6
	shufps	$0, %xmm8, %xmm8
	movaps	%xmm8, %xmm3
	mulps	%xmm12, %xmm3
	addps	%xmm11, %xmm3
	movaps	%xmm3, -24(%rsp)
	mulps	%xmm0, %xmm8
	addps	%xmm2, %xmm8
	movss	68(%rdi), %xmm11
	shufps	$0, %xmm11, %xmm11
	movaps	%xmm11, %xmm2
	mulps	%xmm12, %xmm2
	addps	-56(%rsp), %xmm2
	movaps	%xmm2, -40(%rsp)
	mulps	%xmm0, %xmm11
	addps	%xmm9, %xmm11
	movss	84(%rdi), %xmm9
	shufps	$0, %xmm9, %xmm9
	mulps	%xmm9, %xmm12
	addps	%xmm1, %xmm12
	mulps	%xmm0, %xmm9
	addps	%xmm10, %xmm9
	movups	64(%rsi), %xmm0
	movups	80(%rsi), %xmm1
	movss	8(%rdi), %xmm4
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm10
	mulps	%xmm0, %xmm10
	addps	%xmm13, %xmm10
	movss	24(%rdi), %xmm2
	mulps	%xmm1, %xmm4
	addps	%xmm7, %xmm4
	shufps	$0, %xmm2, %xmm2
	movaps	%xmm2, %xmm3
	mulps	%xmm0, %xmm3
	addps	%xmm14, %xmm3
	movaps	%xmm3, -56(%rsp)
	movss	40(%rdi), %xmm3
	mulps	%xmm1, %xmm2
	addps	%xmm5, %xmm2
	shufps	$0, %xmm3, %xmm3
	movaps	%xmm3, %xmm13
	mulps	%xmm0, %xmm13
	addps	%xmm15, %xmm13
	movss	56(%rdi), %xmm5
	mulps	%xmm1, %xmm3
	addps	%xmm6, %xmm3
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm14
	mulps	%xmm0, %xmm14
	addps	-24(%rsp), %xmm14
	mulps	%xmm1, %xmm5
	addps	%xmm8, %xmm5
	movss	72(%rdi), %xmm6
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm8
	mulps	%xmm0, %xmm8
	addps	-40(%rsp), %xmm8
	mulps	%xmm1, %xmm6
	addps	%xmm11, %xmm6
	movss	88(%rdi), %xmm7
	shufps	$0, %xmm7, %xmm7
	mulps	%xmm7, %xmm0
	addps	%xmm12, %xmm0
	mulps	%xmm1, %xmm7
	addps	%xmm9, %xmm7
	movups	96(%rsi), %xmm1
	movups	112(%rsi), %xmm12
	movss	12(%rdi), %xmm9
	shufps	$0, %xmm9, %xmm9
	movaps	%xmm9, %xmm11
	mulps	%xmm1, %xmm11
	addps	%xmm10, %xmm11
	movss	28(%rdi), %xmm10
	mulps	%xmm12, %xmm9
	addps	%xmm4, %xmm9
	shufps	$0, %xmm10, %xmm10
	movaps	%xmm10, %xmm4
	mulps	%xmm1, %xmm4
	addps	-56(%rsp), %xmm4
	movss	44(%rdi), %xmm15
	mulps	%xmm12, %xmm10
	addps	%xmm2, %xmm10
	shufps	$0, %xmm15, %xmm15
	movaps	%xmm15, %xmm2
	mulps	%xmm1, %xmm2
	addps	%xmm13, %xmm2
	movss	60(%rdi), %xmm13
	mulps	%xmm12, %xmm15
	addps	%xmm3, %xmm15
	shufps	$0, %xmm13, %xmm13
	movaps	%xmm13, %xmm3
	mulps	%xmm1, %xmm3
	addps	%xmm14, %xmm3
	mulps	%xmm12, %xmm13
	addps	%xmm5, %xmm13
	movss	76(%rdi), %xmm5
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm14
	mulps	%xmm1, %xmm14
	addps	%xmm8, %xmm14
	mulps	%xmm12, %xmm5
	addps	%xmm6, %xmm5
	movss	92(%rdi), %xmm6
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm6, %xmm1
	addps	%xmm0, %xmm1
	mulps	%xmm12, %xmm6
	addps	%xmm7, %xmm6
	prefetcht1	(%rcx)
	prefetcht1	(%rcx,%r8)
	prefetcht1	(%rcx,%r8,2)
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	%xmm11, (%rdx)
	movups	%xmm9, 16(%rdx)
	movups	%xmm4, 192(%rdx)
	movups	%xmm10, 208(%rdx)
	movups	%xmm2, 384(%rdx)
	movups	%xmm15, 400(%rdx)
	movups	%xmm3, 576(%rdx)
	movups	%xmm13, 592(%rdx)
	movups	%xmm14, 768(%rdx)
	movups	%xmm5, 784(%rdx)
	movups	%xmm1, 960(%rdx)
	movups	%xmm6, 976(%rdx)
	retq
.Lfunc_end11:
	.size	kept.tile_f32_6x8.0, .Lfunc_end11-kept.tile_f32_6x8.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_5x8.0,@function
kept.tile_f32_5x8.0:
	.cfi_startproc
	movups	(%rsi), %xmm0
	movups	16(%rsi), %xmm1
	movss	(%rdi), %xmm6
	movss	16(%rdi), %xmm4
	movss	32(%rdi), %xmm3
	movss	48(%rdi), %xmm2
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm5
	mulps	%xmm0, %xmm5
	xorps	%xmm7, %xmm7
	addps	%xmm7, %xmm5
	mulps	%xmm1, %xmm6
	addps	%xmm7, %xmm6
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm13
	mulps	%xmm0, %xmm13
	addps	%xmm7, %xmm13
	mulps	%xmm1, %xmm4
	addps	%xmm7, %xmm4
	shufps	$0, %xmm3, %xmm3
	movaps	%xmm3, %xmm8
	mulps	%xmm0, %xmm8
	addps	%xmm7, %xmm8
	mulps	%xmm1, %xmm3
	addps	%xmm7, %xmm3
	shufps	$0, %xmm2, %xmm2
	movaps	%xmm2, %xmm10
	mulps	%xmm0, %xmm10
	addps	%xmm7, %xmm10
	mulps	%xmm1, %xmm2
	addps	%xmm7, %xmm2
	movss	64(%rdi), %xmm9
	shufps	$0, %xmm9, %xmm9
	mulps	%xmm9, %xmm0
	addps	%xmm7, %xmm0
	mulps	%xmm1, %xmm9
	addps	%xmm7, %xmm9
	movups	32(%rsi), %xmm1
	movups	48(%rsi), %xmm15
	movss	4(%rdi), %xmm7
	shufps	$0, %xmm7, %xmm7
	movaps	%xmm7, %xmm11
	mulps	%xmm1, %xmm11
	addps	%xmm5, %xmm11
	movss	20(%rdi), %xmm5
	mulps	%xmm15, %xmm7
	addps	%xmm6, %xmm7
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm12
	mulps	%xmm1, %xmm12
	addps	%xmm13, %xmm12
	movss	36(%rdi), %xmm6
	mulps	%xmm15, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm13
	mulps	%xmm1, %xmm13
	addps	%xmm8, %xmm13
	movss	52(%rdi), %xmm8
	mulps	%xmm15, %xmm6
	addps	%xmm3, %xmm6
	shufps	$0, %xmm8, %xmm8
	movaps	%xmm8, %xmm14
	mulps	%xmm1, %xmm14
	addps	%xmm10, %xmm14
	mulps	%xmm15, %xmm8
	addps	%xmm2, %xmm8
	movss	68(%rdi), %xmm10
	shufps	$0, %xmm10, %xmm10
	mulps	%xmm10, %xmm1
	addps	%xmm0, %xmm1
	mulps	%xmm15, %xmm10
	addps	%xmm9, %xmm10
	movups	64(%rsi), %xmm0
	movups	80(%rsi), %xmm15
	movss	8(%rdi), %xmm4
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm9
	mulps	%xmm0, %xmm9
	addps	%xmm11, %xmm9
	movss	24(%rdi), %xmm2
	mulps	%xmm15, %xmm4
	addps	%xmm7, %xmm4
	shufps	$0, %xmm2, %xmm2
	movaps	%xmm2, %xmm7
	mulps	%xmm0, %xmm7
	addps	%xmm12, %xmm7
	movss	40(%rdi), %xmm3
	mulps	%xmm15, %xmm2
	addps	%xmm5, %xmm2
	shufps	$0, %xmm3, %xmm3
	movaps	%xmm3, %xmm11
	mulps	%xmm0, %xmm11
	addps	%xmm13, %xmm11
	movss	56(%rdi), %xmm5
	mulps	%xmm15, %xmm3
	addps	%xmm6, %xmm3
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm12
	mulps	%xmm0, %xmm12
	addps	%xmm14, %xmm12
	mulps	%xmm15, %xmm5
	addps	%xmm8, %xmm5
	movss	72(%rdi), %xmm6
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm6, %xmm0
	addps	%xmm1, %xmm0
	mulps	%xmm15, %xmm6
	addps	%xmm10, %xmm6
	movups	96(%rsi), %xmm1
	movups	112(%rsi), %xmm13
	movss	12(%rdi), %xmm8
	shufps	$0, %xmm8, %xmm8
	movaps	%xmm8, %xmm10
	mulps	%xmm1, %xmm10
	addps	%xmm9, %xmm10
	movss	28(%rdi), %xmm9
	mulps	%xmm13, %xmm8
	addps	%xmm4, %xmm8
	shufps	$0, %xmm9, %xmm9
	movaps	%xmm9, %xmm4
	mulps	%xmm1, %xmm4
	addps	%xmm7, %xmm4
	movss	44(%rdi), %xmm7
	mulps	%xmm13, %xmm9
	addps	%xmm2, %xmm9
	shufps	$0, %xmm7, %xmm7
	movaps	%xmm7, %xmm2
	mulps	%xmm1, %xmm2
	addps	%xmm11, %xmm2
	movss	60(%rdi), %xmm11
	mulps	%xmm13, %xmm7
	addps	%xmm3, %xmm7
	shufps	$0, %xmm11, %xmm11
	movaps	%xmm11, %xmm3
	mulps	%xmm1, %xmm3
	addps	%xmm12, %xmm3
	mulps	%xmm13, %xmm11
	addps	%xmm5, %xmm11
	movss	76(%rdi), %xmm5
	shufps	$0, %xmm5, %xmm5
	mulps	%xmm5, %xmm1
	addps	%xmm0, %xmm1
	mulps	%xmm13, %xmm5
	addps	%xmm6, %xmm5
	prefetcht1	(%rcx)
	prefetcht1	(%rcx,%r8)
	prefetcht1	(%rcx,%r8,2)
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	%xmm10, (%rdx)
	movups	%xmm8, 16(%rdx)
	movups	%xmm4, 192(%rdx)
	movups	%xmm9, 208(%rdx)
	movups	%xmm2, 384(%rdx)
	movups	%xmm7, 400(%rdx)
	movups	%xmm3, 576(%rdx)
	movups	%xmm11, 592(%rdx)
	movups	%xmm1, 768(%rdx)
	movups	%xmm5, 784(%rdx)
	retq
.Lfunc_end12:
	.size	kept.tile_f32_5x8.0, .Lfunc_end12-kept.tile_f32_5x8.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_4x8.0,@function
kept.tile_f32_4x8.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm0
	movups	16(%rsi), %xmm2
	movss	(%rdi), %xmm8
	movss	16(%rdi), %xmm6
	movss	32(%rdi), %xmm4
	movss	48(%rdi), %xmm1
	shufps	$0, %xmm8, %xmm8
	movaps	%xmm8, %xmm10
	mulps	%xmm0, %xmm10
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm10
	mulps	%xmm2, %xmm8
	addps	%xmm3, %xmm8
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm11
	mulps	%xmm0, %xmm11
	addps	%xmm3, %xmm11
	mulps	%xmm2, %xmm6
	addps	%xmm3, %xmm6
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm12
	mulps	%xmm0, %xmm12
	addps	%xmm3, %xmm12
	mulps	%xmm2, %xmm4
	addps	%xmm3, %xmm4
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm1, %xmm0
	addps	%xmm3, %xmm0
	mulps	%xmm2, %xmm1
	addps	%xmm3, %xmm1
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm2
	movups	48(%rsi), %xmm15
	movss	4(%rdi), %xmm9
	movss	20(%rdi), %xmm7
	movss	36(%rdi), %xmm5
	movss	52(%rdi), %xmm3
	shufps	$0, %xmm9, %xmm9
	movaps	%xmm9, %xmm13
	mulps	%xmm2, %xmm13
	addps	%xmm10, %xmm13
	mulps	%xmm15, %xmm9
	addps	%xmm8, %xmm9
	shufps	$0, %xmm7, %xmm7
	movaps	%xmm7, %xmm14
	mulps	%xmm2, %xmm14
	addps	%xmm11, %xmm14
	mulps	%xmm15, %xmm7
	addps	%xmm6, %xmm7
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm11
	mulps	%xmm2, %xmm11
	addps	%xmm12, %xmm11
	mulps	%xmm15, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm3, %xmm2
	addps	%xmm0, %xmm2
	mulps	%xmm15, %xmm3
	addps	%xmm1, %xmm3
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm0
	movups	80(%rsi), %xmm12
	movss	8(%rdi), %xmm8
	movss	24(%rdi), %xmm6
	movss	40(%rdi), %xmm4
	movss	56(%rdi), %xmm1
	shufps	$0, %xmm8, %xmm8
	movaps	%xmm8, %xmm10
	mulps	%xmm0, %xmm10
	addps	%xmm13, %xmm10
	mulps	%xmm12, %xmm8
	addps	%xmm9, %xmm8
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm9
	mulps	%xmm0, %xmm9
	addps	%xmm14, %xmm9
	mulps	%xmm12, %xmm6
	addps	%xmm7, %xmm6
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm7
	mulps	%xmm0, %xmm7
	addps	%xmm11, %xmm7
	mulps	%xmm12, %xmm4
	addps	%xmm5, %xmm4
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm1, %xmm0
	addps	%xmm2, %xmm0
	mulps	%xmm12, %xmm1
	addps	%xmm3, %xmm1
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm2
	movups	112(%rsi), %xmm13
	movss	12(%rdi), %xmm12
	movss	28(%rdi), %xmm11
	movss	44(%rdi), %xmm5
	movss	60(%rdi), %xmm3
	shufps	$0, %xmm12, %xmm12
	movaps	%xmm12, %xmm14
	mulps	%xmm2, %xmm14
	addps	%xmm10, %xmm14
	mulps	%xmm13, %xmm12
	addps	%xmm8, %xmm12
	shufps	$0, %xmm11, %xmm11
	movaps	%xmm11, %xmm8
	mulps	%xmm2, %xmm8
	addps	%xmm9, %xmm8
	mulps	%xmm13, %xmm11
	addps	%xmm6, %xmm11
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm6
	mulps	%xmm2, %xmm6
	addps	%xmm7, %xmm6
	mulps	%xmm13, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm3, %xmm2
	addps	%xmm0, %xmm2
	mulps	%xmm13, %xmm3
	addps	%xmm1, %xmm3
	movups	%xmm14, (%rdx)
	movups	%xmm12, 16(%rdx)
	movups	%xmm8, 192(%rdx)
	movups	%xmm11, 208(%rdx)
	movups	%xmm6, 384(%rdx)
	movups	%xmm5, 400(%rdx)
	movups	%xmm2, 576(%rdx)
	movups	%xmm3, 592(%rdx)
	retq
.Lfunc_end13:
	.size	kept.tile_f32_4x8.0, .Lfunc_end13-kept.tile_f32_4x8.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_3x8.0,@function
kept.tile_f32_3x8.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm0
	movups	16(%rsi), %xmm2
	movss	(%rdi), %xmm6
	movss	16(%rdi), %xmm4
	movss	32(%rdi), %xmm1
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm8
	mulps	%xmm0, %xmm8
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm8
	mulps	%xmm2, %xmm6
	addps	%xmm3, %xmm6
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm9
	mulps	%xmm0, %xmm9
	addps	%xmm3, %xmm9
	mulps	%xmm2, %xmm4
	addps	%xmm3, %xmm4
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm1, %xmm0
	addps	%xmm3, %xmm0
	mulps	%xmm2, %xmm1
	addps	%xmm3, %xmm1
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm2
	movups	48(%rsi), %xmm12
	movss	4(%rdi), %xmm7
	movss	20(%rdi), %xmm5
	movss	36(%rdi), %xmm3
	shufps	$0, %xmm7, %xmm7
	movaps	%xmm7, %xmm10
	mulps	%xmm2, %xmm10
	addps	%xmm8, %xmm10
	mulps	%xmm12, %xmm7
	addps	%xmm6, %xmm7
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm11
	mulps	%xmm2, %xmm11
	addps	%xmm9, %xmm11
	mulps	%xmm12, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm3, %xmm2
	addps	%xmm0, %xmm2
	mulps	%xmm12, %xmm3
	addps	%xmm1, %xmm3
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm0
	movups	80(%rsi), %xmm9
	movss	8(%rdi), %xmm6
	movss	24(%rdi), %xmm4
	movss	40(%rdi), %xmm1
	shufps	$0, %xmm6, %xmm6
	movaps	%xmm6, %xmm8
	mulps	%xmm0, %xmm8
	addps	%xmm10, %xmm8
	mulps	%xmm9, %xmm6
	addps	%xmm7, %xmm6
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm7
	mulps	%xmm0, %xmm7
	addps	%xmm11, %xmm7
	mulps	%xmm9, %xmm4
	addps	%xmm5, %xmm4
	shufps	$0, %xmm1, %xmm1
	mulps	%xmm1, %xmm0
	addps	%xmm2, %xmm0
	mulps	%xmm9, %xmm1
	addps	%xmm3, %xmm1
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm2
	movups	112(%rsi), %xmm10
	movss	12(%rdi), %xmm9
	movss	28(%rdi), %xmm5
	movss	44(%rdi), %xmm3
	shufps	$0, %xmm9, %xmm9
	movaps	%xmm9, %xmm11
	mulps	%xmm2, %xmm11
	addps	%xmm8, %xmm11
	mulps	%xmm10, %xmm9
	addps	%xmm6, %xmm9
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm6
	mulps	%xmm2, %xmm6
	addps	%xmm7, %xmm6
	mulps	%xmm10, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm3, %xmm2
	addps	%xmm0, %xmm2
	mulps	%xmm10, %xmm3
	addps	%xmm1, %xmm3
	movups	%xmm11, (%rdx)
	movups	%xmm9, 16(%rdx)
	movups	%xmm6, 192(%rdx)
	movups	%xmm5, 208(%rdx)
	movups	%xmm2, 384(%rdx)
	movups	%xmm3, 400(%rdx)
	retq
.Lfunc_end14:
	.size	kept.tile_f32_3x8.0, .Lfunc_end14-kept.tile_f32_3x8.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_2x8.0,@function
kept.tile_f32_2x8.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm1
	movups	16(%rsi), %xmm2
	movss	(%rdi), %xmm4
	movss	16(%rdi), %xmm0
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm6
	mulps	%xmm1, %xmm6
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm6
	mulps	%xmm2, %xmm4
	addps	%xmm3, %xmm4
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm0, %xmm1
	addps	%xmm3, %xmm1
	mulps	%xmm2, %xmm0
	addps	%xmm3, %xmm0
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm3
	movups	48(%rsi), %xmm7
	movss	4(%rdi), %xmm5
	movss	20(%rdi), %xmm2
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm8
	mulps	%xmm3, %xmm8
	addps	%xmm6, %xmm8
	mulps	%xmm7, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm2, %xmm3
	addps	%xmm1, %xmm3
	mulps	%xmm7, %xmm2
	addps	%xmm0, %xmm2
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm1
	movups	80(%rsi), %xmm6
	movss	8(%rdi), %xmm4
	movss	24(%rdi), %xmm0
	shufps	$0, %xmm4, %xmm4
	movaps	%xmm4, %xmm7
	mulps	%xmm1, %xmm7
	addps	%xmm8, %xmm7
	mulps	%xmm6, %xmm4
	addps	%xmm5, %xmm4
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm0, %xmm1
	addps	%xmm3, %xmm1
	mulps	%xmm6, %xmm0
	addps	%xmm2, %xmm0
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm2
	movups	112(%rsi), %xmm3
	movss	12(%rdi), %xmm5
	movss	28(%rdi), %xmm6
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm8
	mulps	%xmm2, %xmm8
	addps	%xmm7, %xmm8
	mulps	%xmm3, %xmm5
	addps	%xmm4, %xmm5
	shufps	$0, %xmm6, %xmm6
	mulps	%xmm6, %xmm2
	addps	%xmm1, %xmm2
	mulps	%xmm3, %xmm6
	addps	%xmm0, %xmm6
	movups	%xmm8, (%rdx)
	movups	%xmm5, 16(%rdx)
	movups	%xmm2, 192(%rdx)
	movups	%xmm6, 208(%rdx)
	retq
.Lfunc_end15:
	.size	kept.tile_f32_2x8.0, .Lfunc_end15-kept.tile_f32_2x8.0
	.cfi_endproc

	.p2align	4
	.type	kept.tile_f32_1x8.0,@function
kept.tile_f32_1x8.0:
	.cfi_startproc
	prefetcht1	(%rcx)
	movups	(%rsi), %xmm0
	movups	16(%rsi), %xmm1
	movss	(%rdi), %xmm2
	shufps	$0, %xmm2, %xmm2
	mulps	%xmm2, %xmm0
	xorps	%xmm3, %xmm3
	addps	%xmm3, %xmm0
	mulps	%xmm1, %xmm2
	addps	%xmm3, %xmm2
	prefetcht1	(%rcx,%r8)
	movups	32(%rsi), %xmm1
	movups	48(%rsi), %xmm3
	movss	4(%rdi), %xmm4
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm4, %xmm1
	addps	%xmm0, %xmm1
	mulps	%xmm3, %xmm4
	addps	%xmm2, %xmm4
	prefetcht1	(%rcx,%r8,2)
	movups	64(%rsi), %xmm0
	movups	80(%rsi), %xmm2
	movss	8(%rdi), %xmm3
	shufps	$0, %xmm3, %xmm3
	mulps	%xmm3, %xmm0
	addps	%xmm1, %xmm0
	mulps	%xmm2, %xmm3
	addps	%xmm4, %xmm3
	leaq	(%r8,%r8,2), %rax
	prefetcht1	(%rcx,%rax)
	movups	96(%rsi), %xmm1
	movups	112(%rsi), %xmm2
	movss	12(%rdi), %xmm4
	shufps	$0, %xmm4, %xmm4
	mulps	%xmm4, %xmm1
	addps	%xmm0, %xmm1
	mulps	%xmm2, %xmm4
	addps	%xmm3, %xmm4
	movups	%xmm1, (%rdx)
	movups	%xmm4, 16(%rdx)
	retq
.Lfunc_end16:
	.size	kept.tile_f32_1x8.0, .Lfunc_end16-kept.tile_f32_1x8.0
	.cfi_endproc

	.p2align	4
	.type	kept.contraction.1,@function
kept.contraction.1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%r15
	.cfi_def_cfa_offset 24
	pushq	%r14
	.cfi_def_cfa_offset 32
	pushq	%r13
	.cfi_def_cfa_offset 40
	pushq	%r12
	.cfi_def_cfa_offset 48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	subq	$232, %rsp
	.cfi_def_cfa_offset 288
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	.cfi_offset %rbp, -16
	movq	%rdi, 64(%rsp)
	movq	(%rdi), %rax
	movq	(%rax), %rsi
	leaq	(,%rsi,4), %rax
	leaq	(%rax,%rax,4), %rax
	testq	%rax, %rax
	jle	.LBB17_44
	movq	64(%rsp), %rax
	movq	8(%rax), %rcx
	movq	%rcx, 32(%rsp)
	movq	72(%rax), %rcx
	movq	%rcx, 56(%rsp)
	movq	80(%rax), %rcx
	movq	%rcx, 72(%rsp)
	movq	88(%rax), %rdi
	leaq	11(%rsi), %rax
	movabsq	$3074457345618258603, %rcx
	imulq	%rcx
	movq	%rdx, %rax
	shrq	$63, %rax
	sarq	%rdx
	addq	%rax, %rdx
	cmpq	$2, %rdx
	movl	$1, %ecx
	cmovgeq	%rdx, %rcx
	leaq	(%rcx,%rsi), %rax
	decq	%rax
	movq	%rax, %rdx
	orq	%rcx, %rdx
	shrq	$32, %rdx
	je	.LBB17_2
	cqto
	idivq	%rcx
	jmp	.LBB17_4
.LBB17_2:
	xorl	%edx, %edx
	divl	%ecx
.LBB17_4:
	addq	$5, %rax
	movabsq	$3074457345618258603, %rcx
	imulq	%rcx
	movq	%rdx, %rcx
	shrq	$63, %rcx
	addq	%rdx, %rcx
	cmpq	$2, %rcx
	movl	$1, %eax
	cmovgeq	%rcx, %rax
	testq	%rsi, %rsi
	jle	.LBB17_44
	leaq	(%rax,%rax), %rcx
	leaq	(%rcx,%rcx,2), %rcx
	movq	%rcx, 120(%rsp)
	imulq	$480, %rax, %rax
	movq	%rax, 112(%rsp)
	xorl	%eax, %eax
	movq	%rsi, 128(%rsp)
	jmp	.LBB17_7
	.p2align	4
.LBB17_6:
	movq	144(%rsp), %rdi
	addq	112(%rsp), %rdi
	movq	128(%rsp), %rsi
	movq	136(%rsp), %rax
	cmpq	%rsi, %rax
	jge	.LBB17_44
.LBB17_7:
	movq	%rax, %rcx
	movq	120(%rsp), %rax
	addq	%rcx, %rax
	cmpq	%rsi, %rax
	movq	%rsi, %r15
	movq	%rax, 136(%rsp)
	cmovlq	%rax, %r15
	movq	%r15, %rdx
	movq	%rcx, 48(%rsp)
	subq	%rcx, %rdx
	cmpq	$1, %rdx
	movl	$8, %esi
	movl	$32, %eax
	cmoveq	%rax, %rsi
	cmpq	$2, %rdx
	movl	$16, %eax
	cmoveq	%rax, %rsi
	movq	%rdx, 152(%rsp)
	leaq	5(%rdx), %rax
	movabsq	$3074457345618258603, %rcx
	imulq	%rcx
	movq	%rdx, %rax
	shrq	$63, %rax
	leaq	(%rdx,%rax), %rcx
	movq	%rcx, 192(%rsp)
	addq	%rdx, %rax
	addq	$31, %rax
	movq	%rax, 184(%rsp)
	leal	(,%rsi,4), %eax
	movq	%rax, 160(%rsp)
	movq	%rdi, 144(%rsp)
	movq	%rdi, 40(%rsp)
	movq	$0, 80(%rsp)
	xorl	%r12d, %r12d
	movq	%r15, 208(%rsp)
	movq	%rsi, 168(%rsp)
	jmp	.LBB17_9
	.p2align	4
.LBB17_8:
	movq	168(%rsp), %rsi
	subq	%rsi, 80(%rsp)
	movq	40(%rsp), %rax
	addq	160(%rsp), %rax
	movq	%rax, 40(%rsp)
	movq	176(%rsp), %r12
	cmpq	$19, %r12
	jg	.LBB17_6
.LBB17_9:
	leaq	(%r12,%rsi), %rax
	cmpq	$20, %rax
	movl	$20, %r14d
	movq	%rax, 176(%rsp)
	cmovlq	%rax, %r14
	leaq	8(%r12), %rcx
	cmpq	$12, %r12
	movl	$0, %eax
	cmovlq	%rcx, %rax
	cmpq	48(%rsp), %r15
	jle	.LBB17_8
	movq	72(%rsp), %rdi
	leaq	(%rdi,%rax,4), %rcx
	shrq	$3, %rax
	leaq	(%rax,%rax,2), %rax
	shlq	$5, %rax
	addq	%rcx, %rax
	movq	%rax, 200(%rsp)
	movq	152(%rsp), %rcx
	movq	%rcx, %rax
	xorq	$2, %rax
	xorq	$1, %rcx
	movq	%r14, %rdx
	subq	%r12, %rdx
	movq	%rdx, %rsi
	xorq	$32, %rsi
	orq	%rcx, %rsi
	sete	7(%rsp)
	movq	%r12, %rcx
	shrq	$3, %rcx
	leaq	(%rdi,%r12,4), %rsi
	leaq	(%rcx,%rcx,2), %rcx
	shlq	$5, %rcx
	addq	%rsi, %rcx
	movq	%rcx, 88(%rsp)
	xorq	$16, %rdx
	orq	%rax, %rdx
	sete	6(%rsp)
	movq	40(%rsp), %rdi
	movq	48(%rsp), %rbx
	jmp	.LBB17_12
	.p2align	4
.LBB17_11:
	addq	$480, %rdi
	movq	216(%rsp), %rbx
	cmpq	%r15, %rbx
	jge	.LBB17_8
.LBB17_12:
	movq	%rdi, 224(%rsp)
	leaq	6(%rbx), %rax
	cmpq	%r15, %rax
	movq	%r15, %rcx
	movq	%rax, 216(%rsp)
	cmovlq	%rax, %rcx
	movq	%rcx, 96(%rsp)
	movq	%r12, %r13
	cmpb	$0, 7(%rsp)
	jne	.LBB17_13
	cmpb	$0, 6(%rsp)
	jne	.LBB17_15
.LBB17_16:
	cmpq	%r14, %r13
	jl	.LBB17_17
	jmp	.LBB17_39
	.p2align	4
.LBB17_13:
	movq	%rbx, %rdi
	shlq	$4, %rdi
	addq	56(%rsp), %rdi
	movq	88(%rsp), %rsi
	movq	32(%rsp), %rdx
	callq	kept.tile_f32_1x32.0
	movq	%r14, %r13
	cmpb	$0, 6(%rsp)
	je	.LBB17_16
.LBB17_15:
	movq	%rbx, %rdi
	shlq	$4, %rdi
	addq	56(%rsp), %rdi
	movq	88(%rsp), %rsi
	movq	32(%rsp), %rdx
	callq	kept.tile_f32_2x16.0
	movq	%r14, %r13
	cmpq	%r14, %r13
	jge	.LBB17_39
.LBB17_17:
	movq	%rbx, %rax
	subq	48(%rsp), %rax
	movabsq	$3074457345618258603, %rcx
	imulq	%rcx
	movq	%rdx, %rcx
	movq	184(%rsp), %rax
	movq	%rax, %rdx
	movq	192(%rsp), %rsi
	orq	%rsi, %rdx
	shrq	$32, %rdx
	je	.LBB17_18
	cqto
	idivq	%rsi
	jmp	.LBB17_20
.LBB17_18:
	xorl	%edx, %edx
	divl	%esi
.LBB17_20:
	movq	96(%rsp), %rdx
	subq	%rbx, %rdx
	movq	%rdx, 104(%rsp)
	movq	%rcx, %rdx
	shrq	$63, %rdx
	addq	%rcx, %rdx
	cmpq	$64, %rax
	movl	$64, %ecx
	cmovgeq	%rcx, %rax
	movq	%rax, 24(%rsp)
	imulq	%rax, %rdx
	movq	200(%rsp), %rcx
	leaq	(%rcx,%rdx,4), %rax
	movq	%rax, 16(%rsp)
	movq	%rbx, %rax
	shlq	$4, %rax
	addq	56(%rsp), %rax
	movq	%rax, 8(%rsp)
	movq	80(%rsp), %rax
	addq	%r13, %rax
	movq	32(%rsp), %rcx
	leaq	(%rcx,%rax,4), %r15
	movq	72(%rsp), %rax
	leaq	(%rax,%r13,4), %rbp
	jmp	.LBB17_21
.LBB17_33:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_5x8.0
	.p2align	4
.LBB17_38:
	addq	$32, %r15
	addq	$32, %rbp
	addq	$29, %r13
	cmpq	%r14, %r13
	jge	.LBB17_39
.LBB17_21:
	movq	%r13, %rax
	shrq	$3, %rax
	leaq	(%rax,%rax,2), %rsi
	shlq	$5, %rsi
	addq	%rbp, %rsi
	addq	$-21, %r13
	cmpq	$-5, %r13
	jl	.LBB17_30
	movq	104(%rsp), %rax
	decq	%rax
	cmpq	$5, %rax
	ja	.LBB17_38
	leaq	.LJTI17_1(%rip), %rcx
	movslq	(%rcx,%rax,4), %rax
	addq	%rcx, %rax
	jmpq	*%rax
.LBB17_29:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_1x4.0
	jmp	.LBB17_38
	.p2align	4
.LBB17_30:
	movq	104(%rsp), %rax
	decq	%rax
	cmpq	$5, %rax
	ja	.LBB17_38
	leaq	.LJTI17_0(%rip), %rcx
	movslq	(%rcx,%rax,4), %rax
	addq	%rcx, %rax
	jmpq	*%rax
.LBB17_37:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_1x8.0
	jmp	.LBB17_38
.LBB17_25:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_5x4.0
	jmp	.LBB17_38
.LBB17_27:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_3x4.0
	jmp	.LBB17_38
.LBB17_35:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_3x8.0
	jmp	.LBB17_38
.LBB17_26:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_4x4.0
	jmp	.LBB17_38
.LBB17_34:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_4x8.0
	jmp	.LBB17_38
.LBB17_28:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_2x4.0
	jmp	.LBB17_38
.LBB17_36:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_2x8.0
	jmp	.LBB17_38
.LBB17_24:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_6x4.0
	jmp	.LBB17_38
.LBB17_32:
	movq	8(%rsp), %rdi
	movq	%r15, %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %r8
	callq	kept.tile_f32_6x8.0
	jmp	.LBB17_38
	.p2align	4
.LBB17_39:
	movq	32(%rsp), %rax
	movq	224(%rsp), %rdi
	movq	%rdi, %rcx
	movq	96(%rsp), %r8
	cmpq	%rbx, %r8
	movq	208(%rsp), %r15
	jg	.LBB17_40
	jmp	.LBB17_11
	.p2align	4
.LBB17_43:
	incq	%rbx
	addq	$80, %rcx
	addq	$192, %rax
	cmpq	%r8, %rbx
	jge	.LBB17_11
.LBB17_40:
	cmpq	%r12, %r14
	jle	.LBB17_43
	xorl	%edx, %edx
	.p2align	4
.LBB17_42:
	movups	(%rax,%rdx,4), %xmm0
	movups	%xmm0, (%rcx,%rdx,4)
	leaq	(%r12,%rdx), %rsi
	addq	$4, %rsi
	addq	$4, %rdx
	cmpq	%r14, %rsi
	jl	.LBB17_42
	jmp	.LBB17_43
.LBB17_44:
	movq	64(%rsp), %rcx
	movq	56(%rcx), %rdi
	testq	%rdi, %rdi
	je	.LBB17_46
	movq	(%rcx), %rax
	movq	64(%rcx), %rsi
	movq	(%rax), %rax
	leaq	(%rax,%rax,2), %rcx
	shlq	$5, %rax
	leaq	(%rax,%rax,4), %rdx
	shlq	$5, %rcx
	addq	$320, %rcx
	callq	*(%rdi)
.LBB17_46:
	addq	$232, %rsp
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%r12
	.cfi_def_cfa_offset 40
	popq	%r13
	.cfi_def_cfa_offset 32
	popq	%r14
	.cfi_def_cfa_offset 24
	popq	%r15
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end17:
	.size	kept.contraction.1, .Lfunc_end17-kept.contraction.1
	.cfi_endproc
	.section	.rodata,"a",@progbits
	.p2align	2, 0x0
.LJTI17_0:
	.long	.LBB17_37-.LJTI17_0
	.long	.LBB17_36-.LJTI17_0
	.long	.LBB17_35-.LJTI17_0
	.long	.LBB17_34-.LJTI17_0
	.long	.LBB17_33-.LJTI17_0
	.long	.LBB17_32-.LJTI17_0
.LJTI17_1:
	.long	.LBB17_29-.LJTI17_1
	.long	.LBB17_28-.LJTI17_1
	.long	.LBB17_27-.LJTI17_1
	.long	.LBB17_26-.LJTI17_1
	.long	.LBB17_25-.LJTI17_1
	.long	.LBB17_24-.LJTI17_1

	.text
	.p2align	4
	.type	kept.rows.0,@function
kept.rows.0:
	.cfi_startproc
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	(%rdi), %rax
	movq	(%rax), %rcx
	movq	88(%rdi), %rax
	testq	%rcx, %rcx
	jle	.LBB18_1
	movq	72(%rdi), %rdx
	movq	80(%rdi), %rsi
	movups	(%rsi), %xmm0
	movups	16(%rsi), %xmm2
	movups	32(%rsi), %xmm3
	movups	48(%rsi), %xmm4
	movups	64(%rsi), %xmm5
	addq	$64, %rdx
	xorps	%xmm1, %xmm1
	xorl	%esi, %esi
	.p2align	4
.LBB18_3:
	movups	-64(%rdx), %xmm6
	addps	%xmm0, %xmm6
	movups	-48(%rdx), %xmm7
	addps	%xmm2, %xmm7
	movups	-32(%rdx), %xmm8
	addps	%xmm3, %xmm8
	movups	-16(%rdx), %xmm9
	addps	%xmm4, %xmm9
	mulps	%xmm7, %xmm7
	mulps	%xmm9, %xmm9
	addps	%xmm7, %xmm9
	mulps	%xmm6, %xmm6
	mulps	%xmm8, %xmm8
	addps	%xmm6, %xmm8
	addps	%xmm9, %xmm8
	addps	%xmm1, %xmm8
	movups	(%rdx), %xmm1
	addps	%xmm5, %xmm1
	mulps	%xmm1, %xmm1
	addps	%xmm8, %xmm1
	incq	%rsi
	addq	$80, %rdx
	cmpq	%rcx, %rsi
	jl	.LBB18_3
	jmp	.LBB18_4
.LBB18_1:
	xorps	%xmm1, %xmm1
.LBB18_4:
	movaps	%xmm1, %xmm0
	unpckhpd	%xmm1, %xmm0
	addps	%xmm1, %xmm0
	movshdup	%xmm0, %xmm1
	addss	%xmm0, %xmm1
	shlq	$2, %rcx
	leaq	(%rcx,%rcx,4), %rcx
	xorps	%xmm0, %xmm0
	cvtsi2ss	%rcx, %xmm0
	divss	%xmm0, %xmm1
	movss	%xmm1, (%rax)
	movq	56(%rdi), %rax
	testq	%rax, %rax
	je	.LBB18_6
	movq	(%rdi), %rcx
	movq	64(%rdi), %rsi
	movq	(%rcx), %rcx
	imulq	$60, %rcx, %rdx
	orq	$2, %rdx
	leaq	(%rcx,%rcx,4), %rcx
	shlq	$4, %rcx
	addq	$84, %rcx
	movq	%rax, %rdi
	callq	*(%rax)
.LBB18_6:
	popq	%rax
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end18:
	.size	kept.rows.0, .Lfunc_end18-kept.rows.0
	.cfi_endproc

	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI19_0:
	.long	0x3f800000
	.text
	.p2align	4
	.type	kept.map.0,@function
kept.map.0:
	.cfi_startproc
	movq	(%rdi), %rax
	movq	72(%rdi), %rcx
	movq	(%rax), %rax
	shlq	$2, %rax
	leaq	(%rax,%rax,4), %rax
	cvtsi2ss	%rax, %xmm0
	movss	.LCPI19_0(%rip), %xmm1
	divss	%xmm0, %xmm1
	movss	%xmm1, (%rcx)
	movq	56(%rdi), %rax
	testq	%rax, %rax
	je	.LBB19_2
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	64(%rdi), %rsi
	movl	$2, %edx
	movl	$4, %ecx
	movq	%rax, %rdi
	callq	*(%rax)
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
.LBB19_2:
	retq
.Lfunc_end19:
	.size	kept.map.0, .Lfunc_end19-kept.map.0
	.cfi_endproc

	.p2align	4
	.type	kept.map.1,@function
kept.map.1:
	.cfi_startproc
	movq	%rdi, %rax
	movq	72(%rdi), %rcx
	movq	80(%rdi), %rdx
	movss	(%rcx), %xmm0
	movss	%xmm0, (%rdx)
	movq	56(%rdi), %rdi
	testq	%rdi, %rdi
	je	.LBB20_2
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	64(%rax), %rsi
	movl	$2, %edx
	movl	$8, %ecx
	callq	*(%rdi)
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
.LBB20_2:
	retq
.Lfunc_end20:
	.size	kept.map.1, .Lfunc_end20-kept.map.1
	.cfi_endproc

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI21_0:
	.long	0x3f000000
	.long	0x3f000000
	.long	0x3f000000
	.long	0x3f000000
	.text
	.p2align	4
	.type	kept.rows.1,@function
kept.rows.1:
	.cfi_startproc
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	(%rdi), %rax
	movq	72(%rdi), %r8
	movq	(%rax), %rdx
	movq	80(%rdi), %rsi
	movq	88(%rdi), %r9
	movq	96(%rdi), %rax
	movq	104(%rdi), %rcx
	movups	(%r9), %xmm2
	movups	16(%r9), %xmm1
	movups	32(%r9), %xmm4
	movups	48(%r9), %xmm3
	xorps	%xmm0, %xmm0
	testq	%rdx, %rdx
	jle	.LBB21_1
	movss	(%r8), %xmm9
	shufps	$0, %xmm9, %xmm9
	xorps	%xmm5, %xmm5
	xorl	%r10d, %r10d
	movq	%rsi, %r11
	xorps	%xmm6, %xmm6
	xorps	%xmm8, %xmm8
	xorps	%xmm7, %xmm7
	.p2align	4
.LBB21_3:
	movups	(%r11), %xmm11
	movups	16(%r11), %xmm10
	movups	32(%r11), %xmm12
	movups	48(%r11), %xmm13
	addps	%xmm3, %xmm13
	addps	%xmm4, %xmm12
	addps	%xmm2, %xmm11
	addps	%xmm1, %xmm10
	mulps	%xmm9, %xmm10
	mulps	%xmm9, %xmm11
	mulps	%xmm9, %xmm12
	mulps	%xmm9, %xmm13
	addps	%xmm13, %xmm13
	addps	%xmm13, %xmm7
	addps	%xmm12, %xmm12
	addps	%xmm12, %xmm8
	addps	%xmm11, %xmm11
	addps	%xmm11, %xmm5
	addps	%xmm10, %xmm10
	addps	%xmm10, %xmm6
	incq	%r10
	addq	$80, %r11
	cmpq	%rdx, %r10
	jl	.LBB21_3
	jmp	.LBB21_4
.LBB21_1:
	xorps	%xmm5, %xmm5
	xorps	%xmm6, %xmm6
	xorps	%xmm8, %xmm8
	xorps	%xmm7, %xmm7
.LBB21_4:
	leaq	64(%r9), %r10
	movups	(%rax), %xmm9
	movups	16(%rax), %xmm11
	movups	32(%rax), %xmm12
	movups	48(%rax), %xmm10
	movaps	.LCPI21_0(%rip), %xmm13
	mulps	%xmm13, %xmm12
	addps	%xmm8, %xmm12
	mulps	%xmm13, %xmm9
	addps	%xmm5, %xmm9
	mulps	%xmm13, %xmm11
	addps	%xmm6, %xmm11
	mulps	%xmm13, %xmm10
	addps	%xmm7, %xmm10
	movss	(%rcx), %xmm5
	shufps	$0, %xmm5, %xmm5
	movaps	%xmm5, %xmm6
	mulps	%xmm12, %xmm6
	movaps	%xmm5, %xmm7
	mulps	%xmm9, %xmm7
	movaps	%xmm5, %xmm8
	mulps	%xmm11, %xmm8
	mulps	%xmm10, %xmm5
	subps	%xmm5, %xmm3
	subps	%xmm8, %xmm1
	subps	%xmm7, %xmm2
	subps	%xmm6, %xmm4
	movups	%xmm12, 32(%rax)
	movups	%xmm11, 16(%rax)
	movups	%xmm9, (%rax)
	movups	%xmm10, 48(%rax)
	movups	%xmm4, 32(%r9)
	movups	%xmm2, (%r9)
	movups	%xmm1, 16(%r9)
	movups	%xmm3, 48(%r9)
	movups	64(%r9), %xmm1
	testq	%rdx, %rdx
	jle	.LBB21_7
	movss	(%r8), %xmm2
	shufps	$0, %xmm2, %xmm2
	addq	$64, %rsi
	xorps	%xmm3, %xmm3
	xorl	%r8d, %r8d
	addps	%xmm3, %xmm0
	movaps	%xmm0, %xmm4
	mulps	%xmm2, %xmm4
	xorps	%xmm0, %xmm0
	xorps	%xmm5, %xmm5
	xorps	%xmm6, %xmm6
	.p2align	4
.LBB21_6:
	movups	(%rsi), %xmm7
	addps	%xmm1, %xmm7
	mulps	%xmm2, %xmm7
	movaps	%xmm4, %xmm8
	addps	%xmm4, %xmm8
	addps	%xmm7, %xmm7
	addps	%xmm7, %xmm0
	addps	%xmm8, %xmm3
	addps	%xmm8, %xmm5
	addps	%xmm8, %xmm6
	incq	%r8
	addq	$80, %rsi
	cmpq	%rdx, %r8
	jl	.LBB21_6
.LBB21_7:
	movups	64(%rax), %xmm2
	mulps	.LCPI21_0(%rip), %xmm2
	addps	%xmm0, %xmm2
	movss	(%rcx), %xmm0
	shufps	$0, %xmm0, %xmm0
	mulps	%xmm2, %xmm0
	subps	%xmm0, %xmm1
	movups	%xmm2, 64(%rax)
	movups	%xmm1, (%r10)
	movq	56(%rdi), %rax
	testq	%rax, %rax
	je	.LBB21_9
	movq	(%rdi), %rcx
	movq	64(%rdi), %rsi
	movq	(%rcx), %rcx
	shlq	$4, %rcx
	leaq	(%rcx,%rcx,4), %rdx
	addq	$80, %rdx
	leaq	(%rcx,%rcx,4), %rcx
	addq	$328, %rcx
	movq	%rax, %rdi
	callq	*(%rax)
.LBB21_9:
	popq	%rax
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end21:
	.size	kept.rows.1, .Lfunc_end21-kept.rows.1
	.cfi_endproc

	.p2align	4
	.type	kept.map.2,@function
kept.map.2:
	.cfi_startproc
	movq	%rdi, %rax
	movq	72(%rdi), %rcx
	incq	(%rcx)
	movq	56(%rdi), %rdi
	testq	%rdi, %rdi
	je	.LBB22_2
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	64(%rax), %rsi
	movl	$16, %ecx
	xorl	%edx, %edx
	callq	*(%rdi)
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
.LBB22_2:
	retq
.Lfunc_end22:
	.size	kept.map.2, .Lfunc_end22-kept.map.2
	.cfi_endproc

	.p2align	4
	.type	kept.map.3,@function
kept.map.3:
	.cfi_startproc
	movq	72(%rdi), %rax
	movq	80(%rdi), %rcx
	movq	88(%rdi), %rdx
	movq	96(%rdi), %rsi
	movslq	(%rax), %rax
	leaq	2(%rax), %r8
	testq	%rax, %rax
	cmovnsq	%rax, %r8
	cmpq	$2, %r8
	movq	%rax, (%rcx)
	movq	%r8, (%rdx)
	setb	(%rsi)
	movq	56(%rdi), %rax
	testq	%rax, %rax
	je	.LBB23_2
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	64(%rdi), %rsi
	movl	$21, %ecx
	movq	%rax, %rdi
	xorl	%edx, %edx
	callq	*(%rax)
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
.LBB23_2:
	retq
.Lfunc_end23:
	.size	kept.map.3, .Lfunc_end23-kept.map.3
	.cfi_endproc

	.p2align	4
	.type	kept.map.4,@function
kept.map.4:
	.cfi_startproc
	movq	%rdi, %rax
	movq	72(%rdi), %rcx
	movq	$2, (%rcx)
	movq	56(%rdi), %rdi
	testq	%rdi, %rdi
	je	.LBB24_2
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	64(%rax), %rsi
	movl	$8, %ecx
	xorl	%edx, %edx
	callq	*(%rdi)
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
.LBB24_2:
	retq
.Lfunc_end24:
	.size	kept.map.4, .Lfunc_end24-kept.map.4
	.cfi_endproc

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI25_0:
	.long	268427264
	.long	268427264
	.long	268427264
	.long	268427264
.LCPI25_1:
	.long	0x77800000
	.long	0x77800000
	.long	0x77800000
	.long	0x77800000
.LCPI25_2:
	.long	2139095040
	.long	2139095040
	.long	2139095040
	.long	2139095040
.LCPI25_3:
	.long	31744
	.long	31744
	.long	31744
	.long	31744
.LCPI25_4:
	.long	2147483648
	.long	2147483648
	.long	2147483648
	.long	2147483648
.LCPI25_5:
	.quad	576460752303423486
	.quad	576460752303423486
.LCPI25_6:
	.quad	4
	.quad	5
.LCPI25_7:
	.quad	2
	.quad	3
	.text
	.p2align	4
	.type	kept.map.5,@function
kept.map.5:
	.cfi_startproc
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	72(%rdi), %rcx
	movq	88(%rdi), %rax
	movq	(%rcx), %rcx
	movq	%rcx, %rdx
	shlq	$7, %rdx
	leaq	(%rdx,%rcx,8), %rdx
	movq	%rdx, %xmm1
	movl	$1, %edx
	movq	%rdx, %xmm2
	paddq	%xmm1, %xmm2
	pshufd	$68, %xmm1, %xmm3
	xorl	%edx, %edx
	movl	$34, %esi
	movq	%rsi, %xmm4
	movq	80(%rdi), %xmm0
	pshufd	$68, %xmm0, %xmm5
	movdqa	.LCPI25_0(%rip), %xmm6
	movaps	.LCPI25_1(%rip), %xmm7
	movdqa	.LCPI25_2(%rip), %xmm8
	movdqa	.LCPI25_3(%rip), %xmm9
	movdqa	.LCPI25_7(%rip), %xmm13
	jmp	.LBB25_1
	.p2align	4
.LBB25_9:
	xorps	%xmm15, %xmm15
.LBB25_10:
	movups	%xmm15, (%rax,%rdx,4)
	cmpq	$124, %rdx
	leaq	4(%rdx), %rdx
	jae	.LBB25_11
.LBB25_1:
	movq	%rdx, %xmm14
	pxor	%xmm0, %xmm0
	cmpq	$1, %rcx
	ja	.LBB25_3
	movdqa	%xmm14, %xmm0
	psrad	$5, %xmm0
	movdqa	%xmm14, %xmm10
	psrlq	$5, %xmm10
	pmuludq	%xmm4, %xmm10
	psrlq	$32, %xmm0
	pmuludq	%xmm4, %xmm0
	psllq	$32, %xmm0
	paddq	%xmm1, %xmm10
	paddq	%xmm0, %xmm10
	pshufd	$68, %xmm10, %xmm0
	paddq	%xmm5, %xmm0
	movq	%xmm0, %rsi
	movzbl	(%rsi), %esi
	pextrq	$1, %xmm0, %r8
	movzbl	(%r8), %r8d
	movd	%esi, %xmm0
	pinsrb	$2, %r8d, %xmm0
	pinsrb	$4, %esi, %xmm0
	pinsrb	$6, %r8d, %xmm0
.LBB25_3:
	xorps	%xmm15, %xmm15
	pxor	%xmm10, %xmm10
	cmpq	$1, %rcx
	ja	.LBB25_5
	movdqa	%xmm14, %xmm10
	psrad	$5, %xmm10
	movdqa	%xmm14, %xmm11
	psrlq	$5, %xmm11
	pmuludq	%xmm4, %xmm11
	paddq	%xmm2, %xmm11
	psrlq	$32, %xmm10
	pmuludq	%xmm4, %xmm10
	psllq	$32, %xmm10
	paddq	%xmm11, %xmm10
	pshufd	$68, %xmm10, %xmm10
	paddq	%xmm5, %xmm10
	pextrq	$1, %xmm10, %rsi
	movq	%xmm10, %r8
	movzbl	(%rsi), %esi
	movzbl	(%r8), %r8d
	movd	%r8d, %xmm11
	pinsrb	$1, %esi, %xmm11
	pinsrb	$2, %r8d, %xmm11
	pinsrb	$3, %esi, %xmm11
	pxor	%xmm10, %xmm10
	punpcklbw	%xmm11, %xmm10
.LBB25_5:
	por	%xmm10, %xmm0
	pmovzxwd	%xmm0, %xmm0
	movdqa	%xmm0, %xmm11
	pslld	$13, %xmm11
	movdqa	%xmm11, %xmm12
	pand	%xmm6, %xmm12
	mulps	%xmm7, %xmm12
	por	%xmm8, %xmm11
	pand	%xmm9, %xmm0
	pcmpeqd	%xmm9, %xmm0
	blendvps	%xmm0, %xmm11, %xmm12
	cmpq	$1, %rcx
	ja	.LBB25_7
	pshufd	$68, %xmm14, %xmm0
	movdqa	%xmm3, %xmm11
	paddq	%xmm0, %xmm11
	psrlq	$4, %xmm0
	pand	.LCPI25_5(%rip), %xmm0
	paddq	%xmm5, %xmm11
	paddq	%xmm0, %xmm11
	movdqa	%xmm11, %xmm0
	paddq	.LCPI25_6(%rip), %xmm0
	paddq	%xmm13, %xmm11
	movq	%xmm11, %rsi
	pextrq	$1, %xmm11, %r8
	movq	%xmm0, %r9
	pextrq	$1, %xmm0, %r10
	movzbl	(%rsi), %esi
	movd	%esi, %xmm0
	pinsrb	$1, (%r8), %xmm0
	pinsrb	$2, (%r9), %xmm0
	pinsrb	$3, (%r10), %xmm0
	pmovsxbd	%xmm0, %xmm0
	cvtdq2ps	%xmm0, %xmm15
.LBB25_7:
	cmpq	$2, %rcx
	jae	.LBB25_9
	pmovsxwd	%xmm10, %xmm0
	pand	.LCPI25_4(%rip), %xmm0
	orps	%xmm0, %xmm12
	mulps	%xmm12, %xmm15
	jmp	.LBB25_10
.LBB25_11:
	movq	56(%rdi), %rax
	testq	%rax, %rax
	je	.LBB25_13
	movq	64(%rdi), %rsi
	movl	$640, %edx
	movl	$792, %ecx
	movq	%rax, %rdi
	callq	*(%rax)
.LBB25_13:
	popq	%rax
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end25:
	.size	kept.map.5, .Lfunc_end25-kept.map.5
	.cfi_endproc

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI26_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.text
	.p2align	4
	.type	kept.map.6,@function
kept.map.6:
	.cfi_startproc
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	(%rdi), %rax
	movq	8(%rax), %rdx
	testq	%rdx, %rdx
	jle	.LBB26_29
	movq	72(%rdi), %rsi
	movq	80(%rdi), %rcx
	movq	88(%rdi), %rax
	movss	508(%rcx), %xmm0
	movabsq	$9223372036854775804, %rcx
	andq	%rdx, %rcx
	je	.LBB26_4
	movaps	%xmm0, %xmm1
	shufps	$0, %xmm0, %xmm1
	xorl	%r8d, %r8d
	.p2align	4
.LBB26_3:
	movups	(%rsi,%r8,4), %xmm2
	addps	%xmm1, %xmm2
	movups	%xmm2, (%rsi,%r8,4)
	movups	%xmm2, (%rax,%r8,4)
	addq	$4, %r8
	cmpq	%rcx, %r8
	jb	.LBB26_3
.LBB26_4:
	cmpq	%rdx, %rcx
	je	.LBB26_29
	andl	$3, %edx
	movd	%edx, %xmm1
	pshufd	$0, %xmm1, %xmm1
	pcmpgtd	.LCPI26_0(%rip), %xmm1
	leaq	(%rsi,%rcx,4), %rsi
	movmskps	%xmm1, %edx
	xorps	%xmm1, %xmm1
	testb	$1, %dl
	jne	.LBB26_6
	testb	$2, %dl
	jne	.LBB26_8
.LBB26_9:
	testb	$4, %dl
	jne	.LBB26_10
.LBB26_11:
	testb	$8, %dl
	je	.LBB26_13
.LBB26_12:
	insertps	$48, 12(%rsi), %xmm1
.LBB26_13:
	shufps	$0, %xmm0, %xmm0
	addps	%xmm1, %xmm0
	testb	$1, %dl
	jne	.LBB26_14
	testb	$2, %dl
	jne	.LBB26_16
.LBB26_17:
	testb	$4, %dl
	jne	.LBB26_18
.LBB26_19:
	testb	$8, %dl
	je	.LBB26_21
.LBB26_20:
	extractps	$3, %xmm0, 12(%rsi)
.LBB26_21:
	leaq	(%rax,%rcx,4), %rax
	testb	$1, %dl
	jne	.LBB26_22
	testb	$2, %dl
	jne	.LBB26_24
.LBB26_25:
	testb	$4, %dl
	jne	.LBB26_26
.LBB26_27:
	testb	$8, %dl
	je	.LBB26_29
.LBB26_28:
	extractps	$3, %xmm0, 12(%rax)
.LBB26_29:
	movq	56(%rdi), %rax
	testq	%rax, %rax
	je	.LBB26_31
	movq	(%rdi), %rcx
	movq	64(%rdi), %rsi
	movq	8(%rcx), %rdx
	leaq	(%rdx,%rdx,2), %rcx
	leaq	4(,%rcx,4), %rcx
	movq	%rax, %rdi
	callq	*(%rax)
.LBB26_31:
	popq	%rax
	.cfi_def_cfa_offset 8
	retq
.LBB26_6:
	.cfi_def_cfa_offset 16
	movss	(%rsi), %xmm1
	testb	$2, %dl
	je	.LBB26_9
.LBB26_8:
	insertps	$16, 4(%rsi), %xmm1
	testb	$4, %dl
	je	.LBB26_11
.LBB26_10:
	insertps	$32, 8(%rsi), %xmm1
	testb	$8, %dl
	jne	.LBB26_12
	jmp	.LBB26_13
.LBB26_14:
	movss	%xmm0, (%rsi)
	testb	$2, %dl
	je	.LBB26_17
.LBB26_16:
	extractps	$1, %xmm0, 4(%rsi)
	testb	$4, %dl
	je	.LBB26_19
.LBB26_18:
	extractps	$2, %xmm0, 8(%rsi)
	testb	$8, %dl
	jne	.LBB26_20
	jmp	.LBB26_21
.LBB26_22:
	movss	%xmm0, (%rax)
	testb	$2, %dl
	je	.LBB26_25
.LBB26_24:
	extractps	$1, %xmm0, 4(%rax)
	testb	$4, %dl
	je	.LBB26_27
.LBB26_26:
	extractps	$2, %xmm0, 8(%rax)
	testb	$8, %dl
	jne	.LBB26_28
	jmp	.LBB26_29
.Lfunc_end26:
	.size	kept.map.6, .Lfunc_end26-kept.map.6
	.cfi_endproc

	.p2align	4
	.type	kept.steps.0,@function
kept.steps.0:
	.cfi_startproc
	subq	$120, %rsp
	.cfi_def_cfa_offset 128
	movq	160(%rsp), %rax
	movq	144(%rsp), %r8
	movaps	128(%rsp), %xmm0
	movq	%rdi, 8(%rsp)
	movq	%r9, 16(%rsp)
	movq	$1152, 24(%rsp)
	movups	%xmm0, 32(%rsp)
	movq	%r8, 48(%rsp)
	movq	%rax, 64(%rsp)
	movq	(%rsi), %rax
	movq	%rax, 80(%rsp)
	movq	(%rcx), %rax
	movq	%rax, 88(%rsp)
	movq	8(%rcx), %rax
	movq	%rax, 96(%rsp)
	movq	(%rdx), %rax
	movq	%rax, 104(%rsp)
	leaq	kept.constant.0(%rip), %rax
	movq	%rax, 72(%rsp)
	leaq	8(%rsp), %rdi
	callq	kept.contraction.0
	xorl	%eax, %eax
	addq	$120, %rsp
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end27:
	.size	kept.steps.0, .Lfunc_end27-kept.steps.0
	.cfi_endproc

	.p2align	4
	.type	kept.extents.0,@function
kept.extents.0:
	.cfi_startproc
	movq	(%rdi), %rax
	movq	%rax, (%rsi)
	movq	$4, 8(%rsi)
	movq	(%rdi), %rax
	movq	%rax, 16(%rsi)
	movq	$20, 24(%rsi)
	retq
.Lfunc_end28:
	.size	kept.extents.0, .Lfunc_end28-kept.extents.0
	.cfi_endproc

	.p2align	4
	.type	kept.workspace_bytes.0,@function
kept.workspace_bytes.0:
	.cfi_startproc
	movq	8(%rdi), %rax
	leaq	63(,%rax,4), %rax
	andq	$-64, %rax
	retq
.Lfunc_end29:
	.size	kept.workspace_bytes.0, .Lfunc_end29-kept.workspace_bytes.0
	.cfi_endproc

	.p2align	4
	.type	kept.steps.1,@function
kept.steps.1:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	pushq	%r14
	.cfi_def_cfa_offset 24
	pushq	%r13
	.cfi_def_cfa_offset 32
	pushq	%r12
	.cfi_def_cfa_offset 40
	pushq	%rbx
	.cfi_def_cfa_offset 48
	subq	$112, %rsp
	.cfi_def_cfa_offset 160
	.cfi_offset %rbx, -48
	.cfi_offset %r12, -40
	.cfi_offset %r13, -32
	.cfi_offset %r14, -24
	.cfi_offset %r15, -16
	movq	%rcx, %rbx
	movq	%rdx, %r15
	movq	192(%rsp), %rax
	movq	176(%rsp), %rcx
	movaps	160(%rsp), %xmm0
	movq	(%rdi), %rdx
	movq	8(%rdi), %r10
	leaq	63(,%r10,4), %r12
	andq	$-64, %r12
	leaq	(%rdx,%rdx,4), %r13
	shlq	$4, %r13
	addq	$63, %r13
	andq	$-64, %r13
	movq	%rdi, (%rsp)
	movq	%r9, 8(%rsp)
	movq	$1152, 16(%rsp)
	movups	%xmm0, 24(%rsp)
	movq	%rcx, 40(%rsp)
	movq	%rax, 56(%rsp)
	movq	(%rsi), %rax
	movq	%rax, 72(%rsp)
	movq	(%rbx), %rax
	movq	%rax, 80(%rsp)
	addq	%r8, %r12
	movq	%r12, 88(%rsp)
	leaq	kept.constant.1(%rip), %rax
	movq	%rax, 64(%rsp)
	movq	%rsp, %r14
	movq	%r14, %rdi
	callq	kept.contraction.1
	movq	%r12, 72(%rsp)
	movq	8(%rbx), %rax
	movq	%rax, 80(%rsp)
	movq	(%r15), %rax
	movq	%rax, 88(%rsp)
	leaq	kept.constant.2(%rip), %rax
	movq	%rax, 64(%rsp)
	movq	%r14, %rdi
	callq	kept.rows.0
	addq	%r12, %r13
	movq	%r13, 72(%rsp)
	leaq	kept.constant.3(%rip), %rax
	movq	%rax, 64(%rsp)
	movq	%r14, %rdi
	callq	kept.map.0
	movq	16(%rbx), %rax
	movq	%rax, 72(%rsp)
	movq	24(%rbx), %rax
	movq	%rax, 80(%rsp)
	leaq	kept.constant.4(%rip), %rax
	movq	%rax, 64(%rsp)
	movq	%r14, %rdi
	callq	kept.map.1
	movq	%r13, 72(%rsp)
	movq	%r12, 80(%rsp)
	movq	8(%rbx), %rax
	movq	%rax, 88(%rsp)
	movq	40(%rbx), %rax
	movq	%rax, 96(%rsp)
	movq	24(%rbx), %rax
	movq	%rax, 104(%rsp)
	leaq	kept.constant.5(%rip), %rax
	movq	%rax, 64(%rsp)
	movq	%r14, %rdi
	callq	kept.rows.1
	movq	32(%rbx), %rax
	movq	%rax, 72(%rsp)
	leaq	kept.constant.6(%rip), %rax
	movq	%rax, 64(%rsp)
	movq	%r14, %rdi
	callq	kept.map.2
	xorl	%eax, %eax
	addq	$112, %rsp
	.cfi_def_cfa_offset 48
	popq	%rbx
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end30:
	.size	kept.steps.1, .Lfunc_end30-kept.steps.1
	.cfi_endproc

	.p2align	4
	.type	kept.extents.1,@function
kept.extents.1:
	.cfi_startproc
	movq	(%rdi), %rax
	movq	%rax, (%rsi)
	movq	$4, 8(%rsi)
	retq
.Lfunc_end31:
	.size	kept.extents.1, .Lfunc_end31-kept.extents.1
	.cfi_endproc

	.p2align	4
	.type	kept.workspace_bytes.1,@function
kept.workspace_bytes.1:
	.cfi_startproc
	movq	(%rdi), %rax
	movq	8(%rdi), %rcx
	leaq	(%rax,%rax,4), %rax
	shlq	$4, %rax
	addq	$63, %rax
	andq	$-64, %rax
	leaq	63(,%rcx,4), %rcx
	andq	$-64, %rcx
	addq	%rcx, %rax
	addq	$64, %rax
	retq
.Lfunc_end32:
	.size	kept.workspace_bytes.1, .Lfunc_end32-kept.workspace_bytes.1
	.cfi_endproc

	.p2align	4
	.type	kept.steps.2,@function
kept.steps.2:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%r15
	.cfi_def_cfa_offset 24
	pushq	%r14
	.cfi_def_cfa_offset 32
	pushq	%r13
	.cfi_def_cfa_offset 40
	pushq	%r12
	.cfi_def_cfa_offset 48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	subq	$136, %rsp
	.cfi_def_cfa_offset 192
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	.cfi_offset %rbp, -16
	movq	%r8, %r14
	movq	%rcx, 8(%rsp)
	movq	%rdx, 16(%rsp)
	movq	224(%rsp), %rax
	movq	208(%rsp), %rcx
	movaps	192(%rsp), %xmm0
	movq	8(%rdi), %rdx
	leaq	63(,%rdx,4), %r13
	andq	$-64, %r13
	movq	%rdi, 24(%rsp)
	movq	%r9, 32(%rsp)
	movq	$1152, 40(%rsp)
	movups	%xmm0, 48(%rsp)
	movq	%rcx, 64(%rsp)
	movq	%rax, 80(%rsp)
	movq	(%rsi), %rax
	movq	%rax, 96(%rsp)
	leaq	(%r8,%r13), %rbp
	movq	%rbp, 104(%rsp)
	leaq	64(%r8,%r13), %r15
	movq	%r15, 112(%rsp)
	leaq	128(%r8,%r13), %rax
	movq	%rax, 120(%rsp)
	leaq	kept.constant.7(%rip), %rax
	movq	%rax, 88(%rsp)
	leaq	24(%rsp), %r12
	movq	%r12, %rdi
	callq	kept.map.3
	leaq	(%r14,%r13), %rbx
	addq	$192, %rbx
	movq	%rbx, 96(%rsp)
	leaq	kept.constant.7(%rip), %rax
	movq	%rax, 88(%rsp)
	movq	%r12, %rdi
	callq	kept.map.4
	cmpb	$0, 128(%r14,%r13)
	je	.LBB33_1
	movq	%r15, 96(%rsp)
	movq	8(%rsp), %rax
	movq	48(%rax), %rax
	movq	%rax, 104(%rsp)
	movq	%rbx, 112(%rsp)
	leaq	kept.constant.8(%rip), %rax
	movq	%rax, 88(%rsp)
	leaq	24(%rsp), %r15
	movq	%r15, %rdi
	callq	kept.map.5
	movq	%r14, 96(%rsp)
	movq	%rbx, 104(%rsp)
	movq	16(%rsp), %rax
	movq	(%rax), %rax
	movq	%rax, 112(%rsp)
	leaq	kept.constant.9(%rip), %rax
	movq	%rax, 88(%rsp)
	movq	%r15, %rdi
	callq	kept.map.6
	xorl	%eax, %eax
	jmp	.LBB33_3
.LBB33_1:
	movq	216(%rsp), %rax
	movq	(%rbp), %rcx
	movq	192(%rbp), %rdx
	movq	%rcx, (%rax)
	movq	%rdx, 8(%rax)
	movl	$1, %eax
.LBB33_3:
	addq	$136, %rsp
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%r12
	.cfi_def_cfa_offset 40
	popq	%r13
	.cfi_def_cfa_offset 32
	popq	%r14
	.cfi_def_cfa_offset 24
	popq	%r15
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end33:
	.size	kept.steps.2, .Lfunc_end33-kept.steps.2
	.cfi_endproc

	.p2align	4
	.type	kept.extents.2,@function
kept.extents.2:
	.cfi_startproc
	movq	8(%rdi), %rax
	movq	%rax, (%rsi)
	retq
.Lfunc_end34:
	.size	kept.extents.2, .Lfunc_end34-kept.extents.2
	.cfi_endproc

	.p2align	4
	.type	kept.workspace_bytes.2,@function
kept.workspace_bytes.2:
	.cfi_startproc
	movq	8(%rdi), %rax
	leaq	63(,%rax,4), %rax
	andq	$-64, %rax
	addq	$704, %rax
	retq
.Lfunc_end35:
	.size	kept.workspace_bytes.2, .Lfunc_end35-kept.workspace_bytes.2
	.cfi_endproc

	.p2align	4
	.type	kept.cache_bytes.0,@function
kept.cache_bytes.0:
	.cfi_startproc
	movq	8(%rdi), %rax
	leaq	63(,%rax,4), %rax
	andq	$-64, %rax
	retq
.Lfunc_end36:
	.size	kept.cache_bytes.0, .Lfunc_end36-kept.cache_bytes.0
	.cfi_endproc

	.p2align	4
	.type	kept.steps.0.run,@function
kept.steps.0.run:
	.cfi_startproc
	subq	$56, %rsp
	.cfi_def_cfa_offset 64
	movq	(%rdi), %rax
	movq	8(%rdi), %rsi
	movq	16(%rdi), %rdx
	movq	24(%rdi), %rcx
	movq	32(%rdi), %r8
	movq	40(%rdi), %r9
	movups	48(%rdi), %xmm0
	movq	64(%rdi), %r10
	movups	104(%rdi), %xmm1
	addq	$72, %rdi
	movups	%xmm1, 32(%rsp)
	movq	%rdi, 24(%rsp)
	movq	%r10, 16(%rsp)
	movups	%xmm0, (%rsp)
	movq	%rax, %rdi
	callq	kept.steps.0
	addq	$56, %rsp
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end37:
	.size	kept.steps.0.run, .Lfunc_end37-kept.steps.0.run
	.cfi_endproc

	.p2align	4
	.type	kept.steps.1.run,@function
kept.steps.1.run:
	.cfi_startproc
	subq	$56, %rsp
	.cfi_def_cfa_offset 64
	movq	(%rdi), %rax
	movq	8(%rdi), %rsi
	movq	16(%rdi), %rdx
	movq	24(%rdi), %rcx
	movq	32(%rdi), %r8
	movq	40(%rdi), %r9
	movups	48(%rdi), %xmm0
	movq	64(%rdi), %r10
	movups	104(%rdi), %xmm1
	addq	$72, %rdi
	movups	%xmm1, 32(%rsp)
	movq	%rdi, 24(%rsp)
	movq	%r10, 16(%rsp)
	movups	%xmm0, (%rsp)
	movq	%rax, %rdi
	callq	kept.steps.1
	addq	$56, %rsp
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end38:
	.size	kept.steps.1.run, .Lfunc_end38-kept.steps.1.run
	.cfi_endproc

	.p2align	4
	.type	kept.steps.2.run,@function
kept.steps.2.run:
	.cfi_startproc
	subq	$56, %rsp
	.cfi_def_cfa_offset 64
	movq	(%rdi), %rax
	movq	8(%rdi), %rsi
	movq	16(%rdi), %rdx
	movq	24(%rdi), %rcx
	movq	32(%rdi), %r8
	movq	40(%rdi), %r9
	movups	48(%rdi), %xmm0
	movq	64(%rdi), %r10
	movups	104(%rdi), %xmm1
	addq	$72, %rdi
	movups	%xmm1, 32(%rsp)
	movq	%rdi, 24(%rsp)
	movq	%r10, 16(%rsp)
	movups	%xmm0, (%rsp)
	movq	%rax, %rdi
	callq	kept.steps.2
	addq	$56, %rsp
	.cfi_def_cfa_offset 8
	retq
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
	.asciz	"\000\000\000\000\000\000\200?\000\000\000@\000\000@@\000\000\200@\000\000\240@\000\000\300@\000\000\340@\000\000\200>\000\000\240?\000\000\020@\000\000P@\000\000\210@\000\000\250@\000\000\310@\000\000\350@\000\000\000?\000\000\300?\000\000 @\000\000`@\000\000\220@\000\000\260@\000\000\320@\000\000\360@\000\000@?\000\000\340?\000\0000@\000\000p@\000\000\230@\000\000\270@\000\000\330@\000\000\370@\000\000\000A\000\000\020A\000\000 A\000\0000A\000\000@A\000\000PA\000\000`A\000\000pA\000\000\004A\000\000\024A\000\000$A\000\0004A\000\000DA\000\000TA\000\000dA\000\000tA\000\000\bA\000\000\030A\000\000(A\000\0008A\000\000HA\000\000XA\000\000hA\000\000xA\000\000\fA\000\000\034A\000\000,A\000\000<A\000\000LA\000\000\\A\000\000lA\000\000|A\000\000\200A\000\000\210A\000\000\220A\000\000\230A\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\202A\000\000\212A\000\000\222A\000\000\232A\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\204A\000\000\214A\000\000\224A\000\000\234A\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\206A\000\000\216A\000\000\226A\000\000\236A\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000"
	.size	.L__unnamed_1, 384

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
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_8:
	.asciz	"kept"
	.size	.L__unnamed_8, 5

	.type	.L__unnamed_9,@object
.L__unnamed_9:
	.asciz	"x86-64-v2"
	.size	.L__unnamed_9, 10

	.type	.L__unnamed_10,@object
	.section	.rodata.str1.16,"aMS",@progbits,1
	.p2align	4, 0x0
.L__unnamed_10:
	.asciz	"cx16,popcnt,sse3,sse4.1,sse4.2,ssse3"
	.size	.L__unnamed_10, 37

	.type	.L__unnamed_11,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_11:
	.quad	.L__unnamed_12
	.quad	0
	.quad	8
	.quad	0
	.quad	.L__unnamed_13
	.quad	1
	.quad	4
	.quad	1
	.size	.L__unnamed_11, 64

	.type	.L__unnamed_14,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_14:
	.asciz	"fixed"
	.size	.L__unnamed_14, 6

	.type	.L__unnamed_15,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_15:
	.quad	.L__unnamed_16
	.quad	20
	.quad	-1
	.quad	.L__unnamed_17
	.quad	4
	.quad	-1
	.size	.L__unnamed_15, 48

	.type	.L__unnamed_18,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_18:
	.asciz	"bias"
	.size	.L__unnamed_18, 5

	.type	.L__unnamed_19,@object
.L__unnamed_19:
	.asciz	"sgd.lr"
	.size	.L__unnamed_19, 7

	.type	.L__unnamed_20,@object
.L__unnamed_20:
	.asciz	"sgd.current_lr"
	.size	.L__unnamed_20, 15

	.type	.L__unnamed_21,@object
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
	.quad	.L__unnamed_16
	.quad	20
	.quad	-1
	.size	.L__unnamed_23, 24

	.type	.L__unnamed_24,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_24:
	.asciz	"table"
	.size	.L__unnamed_24, 6

	.type	.L__unnamed_25,@object
.L__unnamed_25:
	.asciz	"2"
	.size	.L__unnamed_25, 2

	.type	.L__unnamed_26,@object
.L__unnamed_26:
	.asciz	"136"
	.size	.L__unnamed_26, 4

	.type	.L__unnamed_27,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_27:
	.quad	.L__unnamed_25
	.quad	2
	.quad	-1
	.quad	.L__unnamed_26
	.quad	136
	.quad	-1
	.size	.L__unnamed_27, 48

	.type	.L__unnamed_28,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_28:
	.asciz	"q8_0"
	.size	.L__unnamed_28, 5

	.type	.L__unnamed_29,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_29:
	.quad	.L__unnamed_14
	.quad	.L__unnamed_15
	.long	12
	.long	2
	.quad	384
	.quad	kept.pack.0
	.quad	kept.unpack.0
	.quad	0
	.quad	80
	.long	3
	.long	0
	.quad	.L__unnamed_1
	.quad	1
	.quad	.L__unnamed_18
	.quad	.L__unnamed_23
	.long	12
	.long	1
	.quad	80
	.quad	0
	.quad	0
	.quad	0
	.quad	20
	.long	3
	.long	0
	.quad	.L__unnamed_2
	.quad	0
	.quad	.L__unnamed_19
	.quad	0
	.long	12
	.long	0
	.quad	4
	.quad	0
	.quad	0
	.quad	0
	.quad	1
	.long	4
	.long	0
	.quad	.L__unnamed_3
	.quad	0
	.quad	.L__unnamed_20
	.quad	0
	.long	12
	.long	0
	.quad	4
	.quad	0
	.quad	0
	.quad	0
	.quad	1
	.long	4
	.long	0
	.quad	.L__unnamed_4
	.quad	0
	.quad	.L__unnamed_21
	.quad	0
	.long	5
	.long	0
	.quad	8
	.quad	0
	.quad	0
	.quad	0
	.quad	1
	.long	4
	.long	0
	.quad	.L__unnamed_5
	.quad	0
	.quad	.L__unnamed_22
	.quad	.L__unnamed_23
	.long	12
	.long	1
	.quad	80
	.quad	0
	.quad	0
	.quad	0
	.quad	20
	.long	4
	.long	0
	.quad	.L__unnamed_6
	.quad	0
	.quad	.L__unnamed_24
	.quad	.L__unnamed_27
	.long	6
	.long	2
	.quad	272
	.quad	0
	.quad	0
	.quad	.L__unnamed_28
	.quad	256
	.long	3
	.long	0
	.quad	.L__unnamed_7
	.quad	1
	.size	.L__unnamed_29, 616

	.type	.L__unnamed_30,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_30:
	.asciz	"predict"
	.size	.L__unnamed_30, 8

	.type	.L__unnamed_31,@object
.L__unnamed_31:
	.asciz	"y"
	.size	.L__unnamed_31, 2

	.type	.L__unnamed_16,@object
.L__unnamed_16:
	.asciz	"20"
	.size	.L__unnamed_16, 3

	.type	.L__unnamed_32,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_32:
	.quad	.L__unnamed_12
	.quad	-1
	.quad	0
	.quad	.L__unnamed_16
	.quad	20
	.quad	-1
	.size	.L__unnamed_32, 48

	.type	.L__unnamed_33,@object
	.p2align	4, 0x0
.L__unnamed_33:
	.quad	.L__unnamed_31
	.quad	.L__unnamed_32
	.long	12
	.long	2
	.size	.L__unnamed_33, 24

	.type	.L__unnamed_34,@object
	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	3, 0x0
.L__unnamed_34:
	.long	0
	.short	1
	.short	0
	.long	1
	.short	1
	.short	0
	.size	.L__unnamed_34, 16

	.type	.L__unnamed_35,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_35:
	.asciz	"train"
	.size	.L__unnamed_35, 6

	.type	.L__unnamed_36,@object
.L__unnamed_36:
	.asciz	"x"
	.size	.L__unnamed_36, 2

	.type	.L__unnamed_12,@object
.L__unnamed_12:
	.asciz	"batch"
	.size	.L__unnamed_12, 6

	.type	.L__unnamed_17,@object
.L__unnamed_17:
	.asciz	"4"
	.size	.L__unnamed_17, 2

	.type	.L__unnamed_37,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_37:
	.quad	.L__unnamed_12
	.quad	-1
	.quad	0
	.quad	.L__unnamed_17
	.quad	4
	.quad	-1
	.size	.L__unnamed_37, 48

	.type	.L__unnamed_38,@object
	.p2align	4, 0x0
.L__unnamed_38:
	.quad	.L__unnamed_36
	.quad	.L__unnamed_37
	.long	12
	.long	2
	.size	.L__unnamed_38, 24

	.type	.L__unnamed_39,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_39:
	.asciz	"loss"
	.size	.L__unnamed_39, 5

	.type	.L__unnamed_40,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_40:
	.quad	.L__unnamed_39
	.quad	0
	.long	12
	.long	0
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
	.long	0
	.short	1
	.short	0
	.long	1
	.short	1
	.short	1
	.long	2
	.short	1
	.short	0
	.long	3
	.short	0
	.short	1
	.long	4
	.short	1
	.short	1
	.long	5
	.short	1
	.short	1
	.size	.L__unnamed_42, 48

	.type	.L__unnamed_43,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_43:
	.asciz	"add"
	.size	.L__unnamed_43, 4

	.type	.L__unnamed_44,@object
.L__unnamed_44:
	.asciz	"row"
	.size	.L__unnamed_44, 4

	.type	.L__unnamed_45,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_45:
	.quad	.L__unnamed_44
	.quad	0
	.long	4
	.long	0
	.size	.L__unnamed_45, 24

	.type	.L__unnamed_46,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L__unnamed_46:
	.asciz	"totals"
	.size	.L__unnamed_46, 7

	.type	.L__unnamed_13,@object
.L__unnamed_13:
	.asciz	"slots"
	.size	.L__unnamed_13, 6

	.type	.L__unnamed_47,@object
	.section	.data.rel.ro,"aw",@progbits
	.p2align	4, 0x0
.L__unnamed_47:
	.quad	.L__unnamed_13
	.quad	-1
	.quad	-1
	.size	.L__unnamed_47, 24

	.type	.L__unnamed_48,@object
	.p2align	4, 0x0
.L__unnamed_48:
	.quad	.L__unnamed_46
	.quad	.L__unnamed_47
	.long	12
	.long	1
	.size	.L__unnamed_48, 24

	.type	.L__unnamed_49,@object
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.L__unnamed_49:
	.long	6
	.short	1
	.short	0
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
	.quad	.L__unnamed_50
	.quad	.L__unnamed_51
	.long	2
	.long	0
	.size	.L__unnamed_52, 24

	.type	.L__unnamed_53,@object
	.p2align	4, 0x0
.L__unnamed_53:
	.quad	.L__unnamed_30
	.quad	.L__unnamed_38
	.quad	.L__unnamed_33
	.quad	.L__unnamed_41
	.quad	.L__unnamed_34
	.quad	0
	.quad	kept.steps.0.run
	.quad	kept.extents.0
	.quad	kept.workspace_bytes.0
	.quad	-7108439858166610459
	.long	1
	.long	1
	.long	1
	.long	2
	.long	0
	.long	0
	.quad	.L__unnamed_35
	.quad	.L__unnamed_38
	.quad	.L__unnamed_40
	.quad	.L__unnamed_41
	.quad	.L__unnamed_42
	.quad	0
	.quad	kept.steps.1.run
	.quad	kept.extents.1
	.quad	kept.workspace_bytes.1
	.quad	470582076572933593
	.long	1
	.long	1
	.long	1
	.long	6
	.long	0
	.long	0
	.quad	.L__unnamed_43
	.quad	.L__unnamed_45
	.quad	.L__unnamed_48
	.quad	0
	.quad	.L__unnamed_49
	.quad	.L__unnamed_52
	.quad	kept.steps.2.run
	.quad	kept.extents.2
	.quad	kept.workspace_bytes.2
	.quad	8080499135169321763
	.long	1
	.long	1
	.long	0
	.long	1
	.long	1
	.long	0
	.size	.L__unnamed_53, 312

	.type	kept_artifact,@object
	.globl	kept_artifact
	.p2align	4, 0x0
kept_artifact:
	.long	1414481742
	.long	1
	.quad	.L__unnamed_8
	.quad	.L__unnamed_9
	.quad	.L__unnamed_10
	.quad	.L__unnamed_11
	.quad	.L__unnamed_29
	.quad	.L__unnamed_53
	.quad	kept.cache_bytes.0
	.quad	1152
	.quad	0
	.quad	0
	.long	2
	.long	7
	.long	3
	.long	1
	.size	kept_artifact, 104

	.section	".note.GNU-stack","",@progbits
