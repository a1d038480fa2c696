#include <ingot/dlpack.h>
#include <ingot/files.h>
#include <ingot/generate.h>
#include <ingot/gpu.h>
#include <ingot/mpi.h>
#include <ingot/rl.h>
#include <ingot/runtime.h>
#include <ingot/text.h>
#include <ingot/train.h>

#define FIELD_BYTES(type, field) sizeof(((type*)0)->field)

/* NOLINTBEGIN(readability-redundant-declaration) */
_Static_assert(INGOT_ENDED_BY_TOKEN == 1, "");
_Static_assert(INGOT_ENDED_BY_STOP_TEXT == 2, "");
_Static_assert(INGOT_ENDED_BY_MAX_TOKENS == 3, "");
_Static_assert(INGOT_ENDED_BY_CONTEXT == 4, "");
_Static_assert(INGOT_TERMINATED == 1, "");
_Static_assert(INGOT_TRUNCATED == 2, "");
_Static_assert(INGOT_ENV_FAILED == 4, "");
_Static_assert(INGOT_OK == 0, "");
_Static_assert(INGOT_INVALID_ARGUMENT == 1, "");
_Static_assert(INGOT_OUT_OF_RANGE == 2, "");
_Static_assert(INGOT_CHECK_FAILED == 3, "");
_Static_assert(INGOT_NOT_FOUND == 4, "");
_Static_assert(INGOT_OUT_OF_MEMORY == 5, "");
_Static_assert(INGOT_UNSUPPORTED == 6, "");
_Static_assert(INGOT_INVALID_STATE == 7, "");
_Static_assert(INGOT_BUSY == 8, "");
_Static_assert(INGOT_IO_ERROR == 9, "");
_Static_assert(INGOT_BAD_FILE == 10, "");
_Static_assert(INGOT_DEVICE_ERROR == 11, "");
_Static_assert(INGOT_GROUP_ERROR == 12, "");
_Static_assert(INGOT_BOOL == 1, "");
_Static_assert(INGOT_I8 == 2, "");
_Static_assert(INGOT_I16 == 3, "");
_Static_assert(INGOT_I32 == 4, "");
_Static_assert(INGOT_I64 == 5, "");
_Static_assert(INGOT_U8 == 6, "");
_Static_assert(INGOT_U16 == 7, "");
_Static_assert(INGOT_U32 == 8, "");
_Static_assert(INGOT_U64 == 9, "");
_Static_assert(INGOT_F16 == 10, "");
_Static_assert(INGOT_BF16 == 11, "");
_Static_assert(INGOT_F32 == 12, "");
_Static_assert(INGOT_F64 == 13, "");
_Static_assert(INGOT_INPUT == 1, "");
_Static_assert(INGOT_OUTPUT == 2, "");
_Static_assert(INGOT_PARAMETER == 3, "");
_Static_assert(INGOT_STATE == 4, "");
_Static_assert(INGOT_DEVICE_HOST == 0, "");
_Static_assert(INGOT_DEVICE_OPENCL == 1, "");
_Static_assert(INGOT_DEVICE_CUDA == 2, "");
_Static_assert(INGOT_TRAINING_FINISHED == 1, "");
_Static_assert(INGOT_TRAINING_STOPPED_EARLY == 2, "");
_Static_assert(INGOT_TRAINING_INTERRUPTED == 3, "");
_Static_assert(INGOT_MAX_DLPACK_TENSORS == 1024, "");
_Static_assert(INGOT_MAX_RANK == 8, "");
_Static_assert(INGOT_MAX_RANKS == 1024, "");
_Static_assert(INGOT_MAX_THREADS == 256, "");
_Static_assert(offsetof(ingot_generate_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_generate_options, repeat_penalty) == 4, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, repeat_penalty) == 4, "");
_Static_assert(offsetof(ingot_generate_options, frequency_penalty) == 8, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, frequency_penalty) == 4, "");
_Static_assert(offsetof(ingot_generate_options, presence_penalty) == 12, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, presence_penalty) == 4, "");
_Static_assert(offsetof(ingot_generate_options, temperature) == 16, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, temperature) == 4, "");
_Static_assert(offsetof(ingot_generate_options, top_k) == 20, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, top_k) == 4, "");
_Static_assert(offsetof(ingot_generate_options, top_p) == 24, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, top_p) == 4, "");
_Static_assert(offsetof(ingot_generate_options, min_p) == 28, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, min_p) == 4, "");
_Static_assert(offsetof(ingot_generate_options, seed) == 32, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, seed) == 8, "");
_Static_assert(offsetof(ingot_generate_options, max_tokens) == 40, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, max_tokens) == 8, "");
_Static_assert(offsetof(ingot_generate_options, stop) == 48, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, stop) == 8, "");
_Static_assert(offsetof(ingot_generate_options, stop_count) == 56, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, stop_count) == 4, "");
_Static_assert(offsetof(ingot_generate_options, chat) == 60, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, chat) == 4, "");
_Static_assert(offsetof(ingot_generate_options, ignore_end_tokens) == 64, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, ignore_end_tokens) == 4, "");
_Static_assert(offsetof(ingot_generate_options, reserved) == 68, "");
_Static_assert(FIELD_BYTES(ingot_generate_options, reserved) == 4, "");
_Static_assert(offsetof(ingot_generated, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_generated, struct_size) == 4, "");
_Static_assert(offsetof(ingot_generated, token) == 4, "");
_Static_assert(FIELD_BYTES(ingot_generated, token) == 4, "");
_Static_assert(offsetof(ingot_generated, text) == 8, "");
_Static_assert(FIELD_BYTES(ingot_generated, text) == 8, "");
_Static_assert(offsetof(ingot_generated, bytes) == 16, "");
_Static_assert(FIELD_BYTES(ingot_generated, bytes) == 8, "");
_Static_assert(offsetof(ingot_generated, ended) == 24, "");
_Static_assert(FIELD_BYTES(ingot_generated, ended) == 8, "");
_Static_assert(offsetof(ingot_generated, sequence) == 32, "");
_Static_assert(FIELD_BYTES(ingot_generated, sequence) == 8, "");
_Static_assert(offsetof(ingot_gpu_info, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_gpu_info, struct_size) == 4, "");
_Static_assert(offsetof(ingot_gpu_info, device) == 4, "");
_Static_assert(FIELD_BYTES(ingot_gpu_info, device) == 4, "");
_Static_assert(offsetof(ingot_gpu_info, name) == 8, "");
_Static_assert(FIELD_BYTES(ingot_gpu_info, name) == 8, "");
_Static_assert(offsetof(ingot_gpu_info, context) == 16, "");
_Static_assert(FIELD_BYTES(ingot_gpu_info, context) == 8, "");
_Static_assert(offsetof(ingot_gpu_info, device_id) == 24, "");
_Static_assert(FIELD_BYTES(ingot_gpu_info, device_id) == 8, "");
_Static_assert(offsetof(ingot_gpu_info, graph_launches) == 40, "");
_Static_assert(FIELD_BYTES(ingot_gpu_info, graph_launches) == 8, "");
_Static_assert(offsetof(ingot_mpi_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_mpi_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_mpi_options, timeout_seconds) == 4, "");
_Static_assert(FIELD_BYTES(ingot_mpi_options, timeout_seconds) == 4, "");
_Static_assert(offsetof(ingot_mpi_options, communicator) == 8, "");
_Static_assert(FIELD_BYTES(ingot_mpi_options, communicator) == 8, "");
_Static_assert(offsetof(ingot_env_spec, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, struct_size) == 4, "");
_Static_assert(offsetof(ingot_env_spec, continuous) == 4, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, continuous) == 4, "");
_Static_assert(offsetof(ingot_env_spec, observation_size) == 8, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, observation_size) == 8, "");
_Static_assert(offsetof(ingot_env_spec, actions) == 16, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, actions) == 8, "");
_Static_assert(offsetof(ingot_env_spec, max_episode_steps) == 24, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, max_episode_steps) == 8, "");
_Static_assert(offsetof(ingot_env_spec, state_bytes) == 32, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, state_bytes) == 8, "");
_Static_assert(offsetof(ingot_env_spec, user_data) == 56, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, user_data) == 8, "");
_Static_assert(offsetof(ingot_env_spec, action_low) == 64, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, action_low) == 8, "");
_Static_assert(offsetof(ingot_env_spec, action_high) == 72, "");
_Static_assert(FIELD_BYTES(ingot_env_spec, action_high) == 8, "");
_Static_assert(offsetof(ingot_step_result, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_step_result, struct_size) == 4, "");
_Static_assert(offsetof(ingot_step_result, envs) == 8, "");
_Static_assert(FIELD_BYTES(ingot_step_result, envs) == 8, "");
_Static_assert(offsetof(ingot_step_result, observation_size) == 16, "");
_Static_assert(FIELD_BYTES(ingot_step_result, observation_size) == 8, "");
_Static_assert(offsetof(ingot_step_result, next_observations) == 24, "");
_Static_assert(FIELD_BYTES(ingot_step_result, next_observations) == 8, "");
_Static_assert(offsetof(ingot_step_result, rewards) == 32, "");
_Static_assert(FIELD_BYTES(ingot_step_result, rewards) == 8, "");
_Static_assert(offsetof(ingot_step_result, terminated) == 40, "");
_Static_assert(FIELD_BYTES(ingot_step_result, terminated) == 8, "");
_Static_assert(offsetof(ingot_step_result, truncated) == 48, "");
_Static_assert(FIELD_BYTES(ingot_step_result, truncated) == 8, "");
_Static_assert(offsetof(ingot_agent_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_agent_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_agent_options, envs) == 8, "");
_Static_assert(FIELD_BYTES(ingot_agent_options, envs) == 8, "");
_Static_assert(offsetof(ingot_agent_options, seed) == 16, "");
_Static_assert(FIELD_BYTES(ingot_agent_options, seed) == 8, "");
_Static_assert(offsetof(ingot_agent_progress, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_agent_progress, struct_size) == 4, "");
_Static_assert(offsetof(ingot_agent_progress, steps) == 8, "");
_Static_assert(FIELD_BYTES(ingot_agent_progress, steps) == 8, "");
_Static_assert(offsetof(ingot_agent_progress, updates) == 16, "");
_Static_assert(FIELD_BYTES(ingot_agent_progress, updates) == 8, "");
_Static_assert(offsetof(ingot_agent_progress, episodes) == 24, "");
_Static_assert(FIELD_BYTES(ingot_agent_progress, episodes) == 8, "");
_Static_assert(offsetof(ingot_agent_progress, returns) == 32, "");
_Static_assert(FIELD_BYTES(ingot_agent_progress, returns) == 8, "");
_Static_assert(offsetof(ingot_agent_progress, loss) == 40, "");
_Static_assert(FIELD_BYTES(ingot_agent_progress, loss) == 8, "");
_Static_assert(offsetof(ingot_tensor, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_tensor, struct_size) == 4, "");
_Static_assert(offsetof(ingot_tensor, dtype) == 4, "");
_Static_assert(FIELD_BYTES(ingot_tensor, dtype) == 4, "");
_Static_assert(offsetof(ingot_tensor, rank) == 8, "");
_Static_assert(FIELD_BYTES(ingot_tensor, rank) == 8, "");
_Static_assert(offsetof(ingot_tensor, shape) == 16, "");
_Static_assert(FIELD_BYTES(ingot_tensor, shape) == 64, "");
_Static_assert(offsetof(ingot_tensor, data) == 80, "");
_Static_assert(FIELD_BYTES(ingot_tensor, data) == 8, "");
_Static_assert(offsetof(ingot_artifact_info, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, struct_size) == 4, "");
_Static_assert(offsetof(ingot_artifact_info, abi_version) == 4, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, abi_version) == 4, "");
_Static_assert(offsetof(ingot_artifact_info, name) == 8, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, name) == 8, "");
_Static_assert(offsetof(ingot_artifact_info, target) == 16, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, target) == 8, "");
_Static_assert(offsetof(ingot_artifact_info, cpu_features) == 24, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, cpu_features) == 8, "");
_Static_assert(offsetof(ingot_artifact_info, size_count) == 32, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, size_count) == 4, "");
_Static_assert(offsetof(ingot_artifact_info, variable_count) == 36, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, variable_count) == 4, "");
_Static_assert(offsetof(ingot_artifact_info, entry_count) == 40, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, entry_count) == 4, "");
_Static_assert(offsetof(ingot_artifact_info, embeds_weights) == 44, "");
_Static_assert(FIELD_BYTES(ingot_artifact_info, embeds_weights) == 4, "");
_Static_assert(offsetof(ingot_size_info, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_size_info, struct_size) == 4, "");
_Static_assert(offsetof(ingot_size_info, name) == 8, "");
_Static_assert(FIELD_BYTES(ingot_size_info, name) == 8, "");
_Static_assert(offsetof(ingot_size_info, min) == 16, "");
_Static_assert(FIELD_BYTES(ingot_size_info, min) == 8, "");
_Static_assert(offsetof(ingot_size_info, max) == 24, "");
_Static_assert(FIELD_BYTES(ingot_size_info, max) == 8, "");
_Static_assert(offsetof(ingot_size_info, per_context) == 32, "");
_Static_assert(FIELD_BYTES(ingot_size_info, per_context) == 8, "");
_Static_assert(offsetof(ingot_entry_info, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_entry_info, struct_size) == 4, "");
_Static_assert(offsetof(ingot_entry_info, input_count) == 4, "");
_Static_assert(FIELD_BYTES(ingot_entry_info, input_count) == 4, "");
_Static_assert(offsetof(ingot_entry_info, output_count) == 8, "");
_Static_assert(FIELD_BYTES(ingot_entry_info, output_count) == 4, "");
_Static_assert(offsetof(ingot_entry_info, writes_weights) == 12, "");
_Static_assert(FIELD_BYTES(ingot_entry_info, writes_weights) == 4, "");
_Static_assert(offsetof(ingot_entry_info, name) == 16, "");
_Static_assert(FIELD_BYTES(ingot_entry_info, name) == 8, "");
_Static_assert(offsetof(ingot_tensor_info, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, struct_size) == 4, "");
_Static_assert(offsetof(ingot_tensor_info, dtype) == 4, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, dtype) == 4, "");
_Static_assert(offsetof(ingot_tensor_info, rank) == 8, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, rank) == 4, "");
_Static_assert(offsetof(ingot_tensor_info, role) == 12, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, role) == 4, "");
_Static_assert(offsetof(ingot_tensor_info, name) == 16, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, name) == 8, "");
_Static_assert(offsetof(ingot_tensor_info, shape) == 24, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, shape) == 64, "");
_Static_assert(offsetof(ingot_tensor_info, shape_text) == 88, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, shape_text) == 64, "");
_Static_assert(offsetof(ingot_tensor_info, storage) == 152, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, storage) == 8, "");
_Static_assert(offsetof(ingot_tensor_info, values) == 160, "");
_Static_assert(FIELD_BYTES(ingot_tensor_info, values) == 8, "");
_Static_assert(offsetof(ingot_weights_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_weights_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_weights_options, memory) == 8, "");
_Static_assert(FIELD_BYTES(ingot_weights_options, memory) == 8, "");
_Static_assert(offsetof(ingot_weights_options, memory_bytes) == 16, "");
_Static_assert(FIELD_BYTES(ingot_weights_options, memory_bytes) == 8, "");
_Static_assert(offsetof(ingot_weights_options, device_index) == 24, "");
_Static_assert(FIELD_BYTES(ingot_weights_options, device_index) == 8, "");
_Static_assert(offsetof(ingot_weights_options, device_context) == 32, "");
_Static_assert(FIELD_BYTES(ingot_weights_options, device_context) == 8, "");
_Static_assert(offsetof(ingot_weights_options, group) == 40, "");
_Static_assert(FIELD_BYTES(ingot_weights_options, group) == 8, "");
_Static_assert(offsetof(ingot_limit, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_limit, struct_size) == 4, "");
_Static_assert(offsetof(ingot_limit, name) == 8, "");
_Static_assert(FIELD_BYTES(ingot_limit, name) == 8, "");
_Static_assert(offsetof(ingot_limit, max) == 16, "");
_Static_assert(FIELD_BYTES(ingot_limit, max) == 8, "");
_Static_assert(offsetof(ingot_context_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_context_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_context_options, threads) == 4, "");
_Static_assert(FIELD_BYTES(ingot_context_options, threads) == 4, "");
_Static_assert(offsetof(ingot_context_options, limits) == 8, "");
_Static_assert(FIELD_BYTES(ingot_context_options, limits) == 8, "");
_Static_assert(offsetof(ingot_context_options, limit_count) == 16, "");
_Static_assert(FIELD_BYTES(ingot_context_options, limit_count) == 4, "");
_Static_assert(offsetof(ingot_context_options, memory) == 24, "");
_Static_assert(FIELD_BYTES(ingot_context_options, memory) == 8, "");
_Static_assert(offsetof(ingot_context_options, memory_bytes) == 32, "");
_Static_assert(FIELD_BYTES(ingot_context_options, memory_bytes) == 8, "");
_Static_assert(offsetof(ingot_context_options, parallel_for) == 40, "");
_Static_assert(FIELD_BYTES(ingot_context_options, parallel_for) == 8, "");
_Static_assert(offsetof(ingot_context_options, pool) == 48, "");
_Static_assert(FIELD_BYTES(ingot_context_options, pool) == 8, "");
_Static_assert(offsetof(ingot_context_options, group) == 56, "");
_Static_assert(FIELD_BYTES(ingot_context_options, group) == 8, "");
_Static_assert(offsetof(ingot_context_options, real_time) == 64, "");
_Static_assert(FIELD_BYTES(ingot_context_options, real_time) == 8, "");
_Static_assert(offsetof(ingot_call_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_call_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_call_options, device) == 4, "");
_Static_assert(FIELD_BYTES(ingot_call_options, device) == 4, "");
_Static_assert(offsetof(ingot_call_options, stream) == 8, "");
_Static_assert(FIELD_BYTES(ingot_call_options, stream) == 8, "");
_Static_assert(offsetof(ingot_tokenizer_info, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_tokenizer_info, struct_size) == 4, "");
_Static_assert(offsetof(ingot_tokenizer_info, vocabulary_size) == 4, "");
_Static_assert(FIELD_BYTES(ingot_tokenizer_info, vocabulary_size) == 4, "");
_Static_assert(offsetof(ingot_tokenizer_info, bos_id) == 8, "");
_Static_assert(FIELD_BYTES(ingot_tokenizer_info, bos_id) == 4, "");
_Static_assert(offsetof(ingot_tokenizer_info, eos_id) == 12, "");
_Static_assert(FIELD_BYTES(ingot_tokenizer_info, eos_id) == 4, "");
_Static_assert(offsetof(ingot_tokenizer_info, end_of_turn_id) == 16, "");
_Static_assert(FIELD_BYTES(ingot_tokenizer_info, end_of_turn_id) == 4, "");
_Static_assert(offsetof(ingot_encode_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_encode_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_encode_options, plain_text) == 4, "");
_Static_assert(FIELD_BYTES(ingot_encode_options, plain_text) == 4, "");
_Static_assert(offsetof(ingot_encode_options, bare) == 8, "");
_Static_assert(FIELD_BYTES(ingot_encode_options, bare) == 4, "");
_Static_assert(offsetof(ingot_encode_options, truncate_and_pad) == 12, "");
_Static_assert(FIELD_BYTES(ingot_encode_options, truncate_and_pad) == 4, "");
_Static_assert(offsetof(ingot_encode_options, max_tokens) == 16, "");
_Static_assert(FIELD_BYTES(ingot_encode_options, max_tokens) == 8, "");
_Static_assert(offsetof(ingot_encode_options, pair) == 24, "");
_Static_assert(FIELD_BYTES(ingot_encode_options, pair) == 8, "");
_Static_assert(offsetof(ingot_encode_options, pair_bytes) == 32, "");
_Static_assert(FIELD_BYTES(ingot_encode_options, pair_bytes) == 8, "");
_Static_assert(offsetof(ingot_encoding, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_encoding, struct_size) == 4, "");
_Static_assert(offsetof(ingot_encoding, count) == 8, "");
_Static_assert(FIELD_BYTES(ingot_encoding, count) == 8, "");
_Static_assert(offsetof(ingot_encoding, ids) == 16, "");
_Static_assert(FIELD_BYTES(ingot_encoding, ids) == 8, "");
_Static_assert(offsetof(ingot_encoding, type_ids) == 24, "");
_Static_assert(FIELD_BYTES(ingot_encoding, type_ids) == 8, "");
_Static_assert(offsetof(ingot_encoding, attention_mask) == 32, "");
_Static_assert(FIELD_BYTES(ingot_encoding, attention_mask) == 8, "");
_Static_assert(offsetof(ingot_chat_message, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_chat_message, struct_size) == 4, "");
_Static_assert(offsetof(ingot_chat_message, role) == 8, "");
_Static_assert(FIELD_BYTES(ingot_chat_message, role) == 8, "");
_Static_assert(offsetof(ingot_chat_message, content) == 16, "");
_Static_assert(FIELD_BYTES(ingot_chat_message, content) == 8, "");
_Static_assert(offsetof(ingot_chat_message, content_bytes) == 24, "");
_Static_assert(FIELD_BYTES(ingot_chat_message, content_bytes) == 8, "");
_Static_assert(offsetof(ingot_chat_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_chat_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_chat_options, date) == 8, "");
_Static_assert(FIELD_BYTES(ingot_chat_options, date) == 8, "");
_Static_assert(offsetof(ingot_decode_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_decode_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_decode_options, keep_special_tokens) == 4, "");
_Static_assert(FIELD_BYTES(ingot_decode_options, keep_special_tokens) == 4, "");
_Static_assert(offsetof(ingot_bpe_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_bpe_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_bpe_options, min_frequency) == 4, "");
_Static_assert(FIELD_BYTES(ingot_bpe_options, min_frequency) == 4, "");
_Static_assert(offsetof(ingot_bpe_options, special_tokens) == 8, "");
_Static_assert(FIELD_BYTES(ingot_bpe_options, special_tokens) == 8, "");
_Static_assert(offsetof(ingot_bpe_options, special_token_count) == 16, "");
_Static_assert(FIELD_BYTES(ingot_bpe_options, special_token_count) == 4, "");
_Static_assert(offsetof(ingot_token_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_token_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_token_options, dtype) == 4, "");
_Static_assert(FIELD_BYTES(ingot_token_options, dtype) == 4, "");
_Static_assert(offsetof(ingot_token_options, window) == 8, "");
_Static_assert(FIELD_BYTES(ingot_token_options, window) == 8, "");
_Static_assert(offsetof(ingot_token_options, stride) == 16, "");
_Static_assert(FIELD_BYTES(ingot_token_options, stride) == 8, "");
_Static_assert(offsetof(ingot_csv_column, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_csv_column, struct_size) == 4, "");
_Static_assert(offsetof(ingot_csv_column, classes) == 4, "");
_Static_assert(FIELD_BYTES(ingot_csv_column, classes) == 4, "");
_Static_assert(offsetof(ingot_csv_column, name) == 8, "");
_Static_assert(FIELD_BYTES(ingot_csv_column, name) == 8, "");
_Static_assert(offsetof(ingot_csv_column, fields) == 16, "");
_Static_assert(FIELD_BYTES(ingot_csv_column, fields) == 8, "");
_Static_assert(offsetof(ingot_csv_column, field_count) == 24, "");
_Static_assert(FIELD_BYTES(ingot_csv_column, field_count) == 8, "");
_Static_assert(offsetof(ingot_csv_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_csv_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_csv_options, separator) == 4, "");
_Static_assert(FIELD_BYTES(ingot_csv_options, separator) == 4, "");
_Static_assert(offsetof(ingot_csv_options, decimal_mark) == 8, "");
_Static_assert(FIELD_BYTES(ingot_csv_options, decimal_mark) == 4, "");
_Static_assert(offsetof(ingot_csv_options, no_header) == 12, "");
_Static_assert(FIELD_BYTES(ingot_csv_options, no_header) == 4, "");
_Static_assert(offsetof(ingot_csv_options, like) == 16, "");
_Static_assert(FIELD_BYTES(ingot_csv_options, like) == 8, "");
_Static_assert(offsetof(ingot_column_info, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_column_info, struct_size) == 4, "");
_Static_assert(offsetof(ingot_column_info, dtype) == 4, "");
_Static_assert(FIELD_BYTES(ingot_column_info, dtype) == 4, "");
_Static_assert(offsetof(ingot_column_info, name) == 8, "");
_Static_assert(FIELD_BYTES(ingot_column_info, name) == 8, "");
_Static_assert(offsetof(ingot_column_info, rank) == 16, "");
_Static_assert(FIELD_BYTES(ingot_column_info, rank) == 8, "");
_Static_assert(offsetof(ingot_column_info, shape) == 24, "");
_Static_assert(FIELD_BYTES(ingot_column_info, shape) == 64, "");
_Static_assert(offsetof(ingot_column_info, classes) == 88, "");
_Static_assert(FIELD_BYTES(ingot_column_info, classes) == 8, "");
_Static_assert(offsetof(ingot_column_info, class_count) == 96, "");
_Static_assert(FIELD_BYTES(ingot_column_info, class_count) == 8, "");
_Static_assert(offsetof(ingot_split_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_split_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_split_options, fraction) == 8, "");
_Static_assert(FIELD_BYTES(ingot_split_options, fraction) == 8, "");
_Static_assert(offsetof(ingot_split_options, folds) == 16, "");
_Static_assert(FIELD_BYTES(ingot_split_options, folds) == 4, "");
_Static_assert(offsetof(ingot_split_options, fold) == 20, "");
_Static_assert(FIELD_BYTES(ingot_split_options, fold) == 4, "");
_Static_assert(offsetof(ingot_split_options, seed) == 24, "");
_Static_assert(FIELD_BYTES(ingot_split_options, seed) == 8, "");
_Static_assert(offsetof(ingot_split_options, stratify) == 32, "");
_Static_assert(FIELD_BYTES(ingot_split_options, stratify) == 8, "");
_Static_assert(offsetof(ingot_loader_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_loader_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_loader_options, keep_order) == 4, "");
_Static_assert(FIELD_BYTES(ingot_loader_options, keep_order) == 4, "");
_Static_assert(offsetof(ingot_loader_options, batch_size) == 8, "");
_Static_assert(FIELD_BYTES(ingot_loader_options, batch_size) == 8, "");
_Static_assert(offsetof(ingot_loader_options, seed) == 16, "");
_Static_assert(FIELD_BYTES(ingot_loader_options, seed) == 8, "");
_Static_assert(offsetof(ingot_loader_options, part) == 24, "");
_Static_assert(FIELD_BYTES(ingot_loader_options, part) == 4, "");
_Static_assert(offsetof(ingot_loader_options, parts) == 28, "");
_Static_assert(FIELD_BYTES(ingot_loader_options, parts) == 4, "");
_Static_assert(offsetof(ingot_loader_options, drop_last) == 32, "");
_Static_assert(FIELD_BYTES(ingot_loader_options, drop_last) == 8, "");
_Static_assert(offsetof(ingot_batch, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_batch, struct_size) == 4, "");
_Static_assert(offsetof(ingot_batch, tensor_count) == 4, "");
_Static_assert(FIELD_BYTES(ingot_batch, tensor_count) == 4, "");
_Static_assert(offsetof(ingot_batch, tensors) == 8, "");
_Static_assert(FIELD_BYTES(ingot_batch, tensors) == 8, "");
_Static_assert(offsetof(ingot_batch, rows) == 16, "");
_Static_assert(FIELD_BYTES(ingot_batch, rows) == 8, "");
_Static_assert(offsetof(ingot_batch, total_rows) == 24, "");
_Static_assert(FIELD_BYTES(ingot_batch, total_rows) == 8, "");
_Static_assert(offsetof(ingot_train_report, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_train_report, struct_size) == 4, "");
_Static_assert(offsetof(ingot_train_report, ended) == 4, "");
_Static_assert(FIELD_BYTES(ingot_train_report, ended) == 4, "");
_Static_assert(offsetof(ingot_train_report, epochs) == 8, "");
_Static_assert(FIELD_BYTES(ingot_train_report, epochs) == 8, "");
_Static_assert(offsetof(ingot_train_report, position) == 16, "");
_Static_assert(FIELD_BYTES(ingot_train_report, position) == 8, "");
_Static_assert(offsetof(ingot_train_report, steps) == 24, "");
_Static_assert(FIELD_BYTES(ingot_train_report, steps) == 8, "");
_Static_assert(offsetof(ingot_train_report, best_step) == 32, "");
_Static_assert(FIELD_BYTES(ingot_train_report, best_step) == 8, "");
_Static_assert(offsetof(ingot_train_report, best_value) == 40, "");
_Static_assert(FIELD_BYTES(ingot_train_report, best_value) == 8, "");
_Static_assert(offsetof(ingot_train_report, metric_count) == 48, "");
_Static_assert(FIELD_BYTES(ingot_train_report, metric_count) == 8, "");
_Static_assert(offsetof(ingot_train_report, metric_names) == 56, "");
_Static_assert(FIELD_BYTES(ingot_train_report, metric_names) == 8, "");
_Static_assert(offsetof(ingot_train_report, metric_values) == 64, "");
_Static_assert(FIELD_BYTES(ingot_train_report, metric_values) == 8, "");
_Static_assert(offsetof(ingot_setting, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_setting, struct_size) == 4, "");
_Static_assert(offsetof(ingot_setting, name) == 8, "");
_Static_assert(FIELD_BYTES(ingot_setting, name) == 8, "");
_Static_assert(offsetof(ingot_setting, value) == 16, "");
_Static_assert(FIELD_BYTES(ingot_setting, value) == 8, "");
_Static_assert(offsetof(ingot_train_options, struct_size) == 0, "");
_Static_assert(FIELD_BYTES(ingot_train_options, struct_size) == 4, "");
_Static_assert(offsetof(ingot_train_options, keep_order) == 4, "");
_Static_assert(FIELD_BYTES(ingot_train_options, keep_order) == 4, "");
_Static_assert(offsetof(ingot_train_options, batch_size) == 8, "");
_Static_assert(FIELD_BYTES(ingot_train_options, batch_size) == 8, "");
_Static_assert(offsetof(ingot_train_options, seed) == 16, "");
_Static_assert(FIELD_BYTES(ingot_train_options, seed) == 8, "");
_Static_assert(offsetof(ingot_train_options, drop_last) == 24, "");
_Static_assert(FIELD_BYTES(ingot_train_options, drop_last) == 8, "");
_Static_assert(offsetof(ingot_train_options, epochs) == 32, "");
_Static_assert(FIELD_BYTES(ingot_train_options, epochs) == 8, "");
_Static_assert(offsetof(ingot_train_options, steps) == 40, "");
_Static_assert(FIELD_BYTES(ingot_train_options, steps) == 8, "");
_Static_assert(offsetof(ingot_train_options, validation) == 48, "");
_Static_assert(FIELD_BYTES(ingot_train_options, validation) == 8, "");
_Static_assert(offsetof(ingot_train_options, log_every) == 56, "");
_Static_assert(FIELD_BYTES(ingot_train_options, log_every) == 8, "");
_Static_assert(offsetof(ingot_train_options, monitor) == 64, "");
_Static_assert(FIELD_BYTES(ingot_train_options, monitor) == 8, "");
_Static_assert(offsetof(ingot_train_options, maximize) == 72, "");
_Static_assert(FIELD_BYTES(ingot_train_options, maximize) == 8, "");
_Static_assert(offsetof(ingot_train_options, patience) == 80, "");
_Static_assert(FIELD_BYTES(ingot_train_options, patience) == 8, "");
_Static_assert(offsetof(ingot_train_options, min_delta) == 88, "");
_Static_assert(FIELD_BYTES(ingot_train_options, min_delta) == 8, "");
_Static_assert(offsetof(ingot_train_options, folder) == 96, "");
_Static_assert(FIELD_BYTES(ingot_train_options, folder) == 8, "");
_Static_assert(offsetof(ingot_train_options, checkpoint_every) == 104, "");
_Static_assert(FIELD_BYTES(ingot_train_options, checkpoint_every) == 8, "");
_Static_assert(offsetof(ingot_train_options, resume) == 112, "");
_Static_assert(FIELD_BYTES(ingot_train_options, resume) == 8, "");
_Static_assert(offsetof(ingot_train_options, settings) == 120, "");
_Static_assert(FIELD_BYTES(ingot_train_options, settings) == 8, "");
_Static_assert(offsetof(ingot_train_options, setting_count) == 128, "");
_Static_assert(FIELD_BYTES(ingot_train_options, setting_count) == 8, "");
_Static_assert(offsetof(ingot_train_options, progress) == 136, "");
_Static_assert(FIELD_BYTES(ingot_train_options, progress) == 8, "");
_Static_assert(offsetof(ingot_train_options, after_step) == 144, "");
_Static_assert(FIELD_BYTES(ingot_train_options, after_step) == 8, "");
_Static_assert(offsetof(ingot_train_options, after_log) == 152, "");
_Static_assert(FIELD_BYTES(ingot_train_options, after_log) == 8, "");
_Static_assert(offsetof(ingot_train_options, user_data) == 160, "");
_Static_assert(FIELD_BYTES(ingot_train_options, user_data) == 8, "");
ingot_status ingot_tensor_from_dlpack(const DLTensor* source, ingot_tensor* tensor, int32_t* device);
ingot_status ingot_tensor_to_dlpack(const ingot_tensor* tensor, int32_t device, int32_t device_id, int64_t strides[INGOT_MAX_RANK], DLTensor* view);
ingot_status ingot_output_shapes_dlpack(ingot_context* context, int32_t entry, const DLTensor* const* inputs, int32_t input_count, ingot_tensor* outputs, int32_t output_count);
ingot_status ingot_call_dlpack(ingot_context* context, int32_t entry, const DLTensor* const* inputs, int32_t input_count, const DLTensor* const* outputs, int32_t output_count, const ingot_call_options* options);
ingot_status ingot_weights_load(ingot_weights* weights, const char* path);
ingot_status ingot_weights_save(ingot_weights* weights, const char* path);
ingot_status ingot_safetensors_write(const char* path, const char* const* names, const ingot_tensor* tensors, int32_t count);
ingot_status ingot_npy_read(const char* path, ingot_tensor* tensor);
void ingot_npy_free(ingot_tensor* tensor);
ingot_status ingot_npy_write(const char* path, const ingot_tensor* tensor);
ingot_status ingot_generator_create(ingot_context* context, const ingot_tokenizer* tokenizer, const char* folder, ingot_generator** generator);
void ingot_generator_destroy(ingot_generator* generator);
ingot_status ingot_generator_defaults(const ingot_generator* generator, ingot_generate_options* options);
ingot_status ingot_generator_start(ingot_generator* generator, const int32_t* prompt, size_t count, const ingot_generate_options* options);
ingot_status ingot_generator_next(ingot_generator* generator, ingot_generated* generated);
int32_t ingot_generator_sequences(const ingot_generator* generator);
ingot_status ingot_generator_start_sequence(ingot_generator* generator, int32_t sequence, const int32_t* prompt, size_t count, const ingot_generate_options* options);
ingot_status ingot_generator_stop_sequence(ingot_generator* generator, int32_t sequence);
ingot_status ingot_generator_next_all(ingot_generator* generator, ingot_generated* generated, int32_t capacity, int32_t* count);
void ingot_gpu_enable(void);
ingot_status ingot_gpu_describe(const ingot_weights* weights, ingot_gpu_info* info);
ingot_status ingot_mpi_open(const ingot_mpi_options* options, ingot_group** group);
void ingot_mpi_close(ingot_group* group, ingot_status outcome);
const ingot_env_spec* ingot_cartpole(void);
const ingot_env_spec* ingot_pendulum(void);
ingot_status ingot_envs_create(const ingot_env_spec* environment, int64_t count, uint64_t seed, ingot_envs** envs);
void ingot_envs_destroy(ingot_envs* envs);
ingot_status ingot_envs_reset(ingot_envs* envs, uint64_t seed);
const float* ingot_envs_observations(const ingot_envs* envs);
void* ingot_envs_state(ingot_envs* envs, int64_t index);
ingot_status ingot_envs_step(ingot_envs* envs, const void* actions, int64_t count, ingot_step_result* step);
ingot_status ingot_agent_create(ingot_context* context, const ingot_agent_options* options, ingot_agent** agent);
ingot_status ingot_agent_group(ingot_agent* const* members, int64_t count, ingot_agent** group);
void ingot_agent_destroy(ingot_agent* agent);
ingot_status ingot_agent_act(ingot_agent* agent, const float* observations, int64_t count, const uint8_t* starts, void* actions);
ingot_status ingot_agent_explore(ingot_agent* agent, const float* observations, int64_t count, void* actions);
ingot_status ingot_agent_observe(ingot_agent* agent, const ingot_step_result* step);
ingot_status ingot_agent_truncate(ingot_agent* agent, const uint8_t* which);
ingot_status ingot_agent_train(ingot_agent* agent, ingot_envs* envs, int64_t steps);
ingot_status ingot_agent_evaluate(ingot_agent* agent, const ingot_env_spec* environment, int64_t episodes, uint64_t seed, double* mean_return);
ingot_status ingot_agent_report(const ingot_agent* agent, ingot_agent_progress* progress);
ingot_status ingot_agent_save(const ingot_agent* agent, const char* path);
ingot_status ingot_agent_load(ingot_agent* agent, const char* path);
const char* ingot_error_message(void);
const char* ingot_dtype_name(ingot_dtype dtype);
size_t ingot_dtype_bytes(ingot_dtype dtype);
ingot_status ingot_library_open(const char* path, ingot_library** library);
const ingot_artifact* ingot_library_artifact(const ingot_library* library);
void ingot_library_close(ingot_library* library);
ingot_status ingot_describe_artifact(const ingot_artifact* artifact, ingot_artifact_info* info);
ingot_status ingot_describe_size(const ingot_artifact* artifact, int32_t size, ingot_size_info* info);
ingot_status ingot_describe_variable(const ingot_artifact* artifact, int32_t variable, ingot_tensor_info* info);
ingot_status ingot_describe_entry(const ingot_artifact* artifact, int32_t entry, ingot_entry_info* info);
ingot_status ingot_describe_input(const ingot_artifact* artifact, int32_t entry, int32_t input, ingot_tensor_info* info);
ingot_status ingot_describe_output(const ingot_artifact* artifact, int32_t entry, int32_t output, ingot_tensor_info* info);
ingot_status ingot_find_entry(const ingot_artifact* artifact, const char* name, int32_t* entry);
int32_t ingot_group_rank(const ingot_group* group);
int32_t ingot_group_size(const ingot_group* group);
ingot_status ingot_group_sum(ingot_group* group, double* values, int64_t count);
ingot_status ingot_weights_bytes(const ingot_artifact* artifact, uint64_t* bytes);
ingot_status ingot_weights_create(const ingot_artifact* artifact, const ingot_weights_options* options, ingot_weights** weights);
void ingot_weights_destroy(ingot_weights* weights);
const ingot_artifact* ingot_weights_artifact(const ingot_weights* weights);
ingot_group* ingot_weights_group(const ingot_weights* weights);
ingot_status ingot_weights_set(ingot_weights* weights, const char* name, const ingot_tensor* value);
ingot_status ingot_weights_get(ingot_weights* weights, const char* name, const ingot_tensor* value);
ingot_status ingot_context_bytes(const ingot_artifact* artifact, const ingot_context_options* options, uint64_t* bytes);
ingot_status ingot_context_create(ingot_weights* weights, const ingot_context_options* options, ingot_context** context);
void ingot_context_destroy(ingot_context* context);
ingot_status ingot_output_shapes(ingot_context* context, int32_t entry, const ingot_tensor* inputs, int32_t input_count, ingot_tensor* outputs, int32_t output_count);
ingot_status ingot_call(ingot_context* context, int32_t entry, const ingot_tensor* inputs, int32_t input_count, const ingot_tensor* outputs, int32_t output_count, const ingot_call_options* options);
ingot_status ingot_call_sized(ingot_context* context, const ingot_artifact* artifact, int32_t entry, uint64_t signature, const int64_t* sizes, const void* const* inputs, void* const* outputs, const ingot_call_options* options);
ingot_status ingot_tokenizer_open(const char* path, ingot_tokenizer** tokenizer);
void ingot_tokenizer_close(ingot_tokenizer* tokenizer);
ingot_status ingot_describe_tokenizer(const ingot_tokenizer* tokenizer, ingot_tokenizer_info* info);
ingot_status ingot_find_token(const ingot_tokenizer* tokenizer, const char* token, int32_t* id);
ingot_status ingot_encode(const ingot_tokenizer* tokenizer, const char* text, size_t bytes, const ingot_encode_options* options, ingot_encoding* encoding);
void ingot_encoding_free(ingot_encoding* encoding);
ingot_status ingot_encode_chat(const ingot_tokenizer* tokenizer, const ingot_chat_message* messages, int32_t count, const ingot_chat_options* options, ingot_encoding* encoding);
ingot_status ingot_decoder_create(const ingot_tokenizer* tokenizer, const int32_t* prompt, size_t prompt_count, const ingot_decode_options* options, ingot_decoder** decoder);
void ingot_decoder_destroy(ingot_decoder* decoder);
ingot_status ingot_decoder_push(ingot_decoder* decoder, const int32_t* ids, size_t count, const char** text, size_t* bytes);
ingot_status ingot_decoder_finish(ingot_decoder* decoder, const char** text, size_t* bytes);
ingot_status ingot_train_bpe(const char* path, const char* const* texts, const size_t* bytes, size_t count, int32_t vocabulary_size, const ingot_bpe_options* options);
ingot_status ingot_dataset_create(ingot_dataset** dataset);
void ingot_dataset_destroy(ingot_dataset* dataset);
ingot_status ingot_dataset_add_tensor(ingot_dataset* dataset, const char* name, const ingot_tensor* tensor);
ingot_status ingot_dataset_add_file(ingot_dataset* dataset, const char* name, const char* path);
ingot_status ingot_dataset_add_tokens(ingot_dataset* dataset, const char* inputs, const char* targets, const char* path, const ingot_token_options* options);
ingot_status ingot_dataset_add_csv(ingot_dataset* dataset, const char* path, const ingot_csv_column* columns, int32_t count, const ingot_csv_options* options);
ingot_status ingot_dataset_set_scale(ingot_dataset* dataset, const char* name, double scale);
int64_t ingot_dataset_rows(const ingot_dataset* dataset);
int32_t ingot_dataset_columns(const ingot_dataset* dataset);
ingot_status ingot_dataset_describe(const ingot_dataset* dataset, int32_t column, ingot_column_info* info);
ingot_status ingot_dataset_split(const ingot_dataset* dataset, const ingot_split_options* options, ingot_dataset** kept, ingot_dataset** held_out);
ingot_status ingot_loader_create(const ingot_dataset* dataset, const ingot_tensor_info* inputs, int32_t input_count, const ingot_loader_options* options, ingot_loader** loader);
void ingot_loader_destroy(ingot_loader* loader);
ingot_status ingot_loader_start(ingot_loader* loader, int64_t epoch, int64_t position);
ingot_status ingot_loader_next(ingot_loader* loader, ingot_batch* batch);
ingot_status ingot_trainer_create(ingot_context* context, const ingot_dataset* data, const ingot_train_options* options, ingot_trainer** trainer);
void ingot_trainer_destroy(ingot_trainer* trainer);
ingot_status ingot_trainer_run(ingot_trainer* trainer);
void ingot_trainer_stop(ingot_trainer* trainer);
ingot_status ingot_trainer_set(ingot_trainer* trainer, const char* name, double value);
ingot_status ingot_trainer_report(const ingot_trainer* trainer, ingot_train_report* report);
void (*const released_functions[])(void) = {
  (void (*)(void))ingot_tensor_from_dlpack,
  (void (*)(void))ingot_tensor_to_dlpack,
  (void (*)(void))ingot_output_shapes_dlpack,
  (void (*)(void))ingot_call_dlpack,
  (void (*)(void))ingot_weights_load,
  (void (*)(void))ingot_weights_save,
  (void (*)(void))ingot_safetensors_write,
  (void (*)(void))ingot_npy_read,
  (void (*)(void))ingot_npy_free,
  (void (*)(void))ingot_npy_write,
  (void (*)(void))ingot_generator_create,
  (void (*)(void))ingot_generator_destroy,
  (void (*)(void))ingot_generator_defaults,
  (void (*)(void))ingot_generator_start,
  (void (*)(void))ingot_generator_next,
  (void (*)(void))ingot_generator_sequences,
  (void (*)(void))ingot_generator_start_sequence,
  (void (*)(void))ingot_generator_stop_sequence,
  (void (*)(void))ingot_generator_next_all,
  (void (*)(void))ingot_gpu_enable,
  (void (*)(void))ingot_gpu_describe,
  (void (*)(void))ingot_mpi_open,
  (void (*)(void))ingot_mpi_close,
  (void (*)(void))ingot_cartpole,
  (void (*)(void))ingot_pendulum,
  (void (*)(void))ingot_envs_create,
  (void (*)(void))ingot_envs_destroy,
  (void (*)(void))ingot_envs_reset,
  (void (*)(void))ingot_envs_observations,
  (void (*)(void))ingot_envs_state,
  (void (*)(void))ingot_envs_step,
  (void (*)(void))ingot_agent_create,
  (void (*)(void))ingot_agent_group,
  (void (*)(void))ingot_agent_destroy,
  (void (*)(void))ingot_agent_act,
  (void (*)(void))ingot_agent_explore,
  (void (*)(void))ingot_agent_observe,
  (void (*)(void))ingot_agent_truncate,
  (void (*)(void))ingot_agent_train,
  (void (*)(void))ingot_agent_evaluate,
  (void (*)(void))ingot_agent_report,
  (void (*)(void))ingot_agent_save,
  (void (*)(void))ingot_agent_load,
  (void (*)(void))ingot_error_message,
  (void (*)(void))ingot_dtype_name,
  (void (*)(void))ingot_dtype_bytes,
  (void (*)(void))ingot_library_open,
  (void (*)(void))ingot_library_artifact,
  (void (*)(void))ingot_library_close,
  (void (*)(void))ingot_describe_artifact,
  (void (*)(void))ingot_describe_size,
  (void (*)(void))ingot_describe_variable,
  (void (*)(void))ingot_describe_entry,
  (void (*)(void))ingot_describe_input,
  (void (*)(void))ingot_describe_output,
  (void (*)(void))ingot_find_entry,
  (void (*)(void))ingot_group_rank,
  (void (*)(void))ingot_group_size,
  (void (*)(void))ingot_group_sum,
  (void (*)(void))ingot_weights_bytes,
  (void (*)(void))ingot_weights_create,
  (void (*)(void))ingot_weights_destroy,
  (void (*)(void))ingot_weights_artifact,
  (void (*)(void))ingot_weights_group,
  (void (*)(void))ingot_weights_set,
  (void (*)(void))ingot_weights_get,
  (void (*)(void))ingot_context_bytes,
  (void (*)(void))ingot_context_create,
  (void (*)(void))ingot_context_destroy,
  (void (*)(void))ingot_output_shapes,
  (void (*)(void))ingot_call,
  (void (*)(void))ingot_call_sized,
  (void (*)(void))ingot_tokenizer_open,
  (void (*)(void))ingot_tokenizer_close,
  (void (*)(void))ingot_describe_tokenizer,
  (void (*)(void))ingot_find_token,
  (void (*)(void))ingot_encode,
  (void (*)(void))ingot_encoding_free,
  (void (*)(void))ingot_encode_chat,
  (void (*)(void))ingot_decoder_create,
  (void (*)(void))ingot_decoder_destroy,
  (void (*)(void))ingot_decoder_push,
  (void (*)(void))ingot_decoder_finish,
  (void (*)(void))ingot_train_bpe,
  (void (*)(void))ingot_dataset_create,
  (void (*)(void))ingot_dataset_destroy,
  (void (*)(void))ingot_dataset_add_tensor,
  (void (*)(void))ingot_dataset_add_file,
  (void (*)(void))ingot_dataset_add_tokens,
  (void (*)(void))ingot_dataset_add_csv,
  (void (*)(void))ingot_dataset_set_scale,
  (void (*)(void))ingot_dataset_rows,
  (void (*)(void))ingot_dataset_columns,
  (void (*)(void))ingot_dataset_describe,
  (void (*)(void))ingot_dataset_split,
  (void (*)(void))ingot_loader_create,
  (void (*)(void))ingot_loader_destroy,
  (void (*)(void))ingot_loader_start,
  (void (*)(void))ingot_loader_next,
  (void (*)(void))ingot_trainer_create,
  (void (*)(void))ingot_trainer_destroy,
  (void (*)(void))ingot_trainer_run,
  (void (*)(void))ingot_trainer_stop,
  (void (*)(void))ingot_trainer_set,
  (void (*)(void))ingot_trainer_report,
};
/* NOLINTEND(readability-redundant-declaration) */
