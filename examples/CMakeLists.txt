# Examples are not tools, so they stay out of bin/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_package(ZLIB REQUIRED)

ingot_add_model(fashion fashion/fashion.cpp)

add_library(fashion_dataset OBJECT fashion/dataset.c)
target_link_libraries(fashion_dataset PUBLIC ZLIB::ZLIB)

add_executable(fashion-train fashion/train.c)
target_link_libraries(fashion-train PRIVATE fashion fashion_dataset)

# wasm/ is a project of its own. This gives editors and the linter the header that it includes.
add_library(fashion_exports OBJECT wasm/exports.c)
target_link_libraries(fashion_exports PRIVATE fashion)
target_compile_options(fashion_exports PRIVATE -Wno-attributes)

add_executable(fashion-classify fashion/classify.c)
target_link_libraries(fashion-classify PRIVATE fashion fashion_dataset)

set(trained ${CMAKE_CURRENT_BINARY_DIR}/fashion-trained.safetensors)

# Training takes a thread for each core, so other tests would only slow it.
add_test(NAME examples.fashion.train
         COMMAND fashion-train $<TARGET_PROPERTY:fashion,INGOT_WEIGHTS> ${trained})
set_tests_properties(examples.fashion.train PROPERTIES
                     LABELS examples FIXTURES_SETUP fashion_trained RUN_SERIAL ON)

# The weights must come back from their file as good as they went in: 87% or more.
add_test(NAME examples.fashion.classify COMMAND fashion-classify ${trained})
set_tests_properties(examples.fashion.classify PROPERTIES
                     LABELS examples FIXTURES_REQUIRED fashion_trained
                     PASS_REGULAR_EXPRESSION "test accuracy (8[7-9]|9[0-9])\\.")

ingot_add_model(convnet convnet/convnet.cpp)
add_test(NAME examples.convnet
         COMMAND sh -c "rm -rf convnet-run && exec \"$@\"" sh ${CMAKE_CURRENT_SOURCE_DIR}/convnet/train
                 convnet.ingot convnet-run $<TARGET_FILE:ingot-run>)
set_tests_properties(examples.convnet PROPERTIES LABELS "examples;training" RUN_SERIAL ON
                     PASS_REGULAR_EXPRESSION "epoch 4 [^\n]*val_accuracy 0\\.9[1-9]")

if(INGOT_WITH_HALIDE)
  # The same program on a GPU: only the target differs. The CPU reaches 89.1%.
  ingot_add_model(fashion_opencl fashion/fashion.cpp OPTIONS --target opencl)
  add_executable(fashion-train-opencl fashion/train.c)
  target_link_libraries(fashion-train-opencl PRIVATE fashion_opencl fashion_dataset)
  # Without a GPU it takes minutes, so scripts/test-gpu runs it.
  add_test(NAME examples.fashion.train_opencl CONFIGURATIONS gpu
           COMMAND fashion-train-opencl $<TARGET_PROPERTY:fashion_opencl,INGOT_WEIGHTS>
                   ${CMAKE_CURRENT_BINARY_DIR}/fashion-trained-opencl.safetensors)
  set_tests_properties(examples.fashion.train_opencl PROPERTIES LABELS examples RUN_SERIAL ON
                       PASS_REGULAR_EXPRESSION "epoch 10/10[^\n]*test accuracy (88\\.[6-9]|89\\.)")

  foreach(target host opencl)
    ingot_add_model(bilateral_${target} bilateral/bilateral.cpp OPTIONS --target ${target})
    add_executable(bilateral-train-${target} bilateral/train.c)
    target_include_directories(bilateral-train-${target} PRIVATE fashion)
    target_link_libraries(bilateral-train-${target} PRIVATE bilateral_${target} fashion_dataset)
    add_test(NAME examples.bilateral.${target}
             COMMAND bilateral-train-${target} $<TARGET_PROPERTY:bilateral_${target},INGOT_WEIGHTS>)
    set_tests_properties(examples.bilateral.${target} PROPERTIES LABELS examples RUN_SERIAL ON)
  endforeach()
endif()

# These run models that have to be downloaded first; tests/tools/examples_test.cpp tries them.
find_package(nlohmann_json 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(INGOT_STB REQUIRED IMPORTED_TARGET GLOBAL stb)

# It becomes a program when it is linked with a model's object.
add_library(chat OBJECT chat/chat.cpp)
target_link_libraries(chat PRIVATE Ingot::text)

add_executable(similarity embeddings/similarity.cpp)
target_link_libraries(similarity PRIVATE Ingot::gpu Ingot::text)

add_executable(classify-image images/classify.cpp)
target_link_libraries(classify-image
  PRIVATE Ingot::files Ingot::gpu nlohmann_json::nlohmann_json PkgConfig::INGOT_STB)

# The fine-tuning example, on a tiny network with the names and outputs of ResNet-18.
ingot_add_model(finetune finetune/finetune.cpp
  OPTIONS -D "RESNET18=\"${PROJECT_SOURCE_DIR}/tests/frontend/import/onnx/stand_in.onnx\"")
add_executable(finetune-train finetune/train.c)
target_link_libraries(finetune-train PRIVATE finetune fashion_dataset)
add_test(NAME examples.finetune
         COMMAND finetune-train $<TARGET_PROPERTY:finetune,INGOT_WEIGHTS> finetuned.safetensors)
set_tests_properties(examples.finetune PROPERTIES LABELS examples
                     PASS_REGULAR_EXPRESSION "test accuracy [6-9][0-9]\\.")

# tests/docs/follow_tutorial.py builds and runs the tutorial. This gives editors and the linter the
# generated header that its C program includes.
ingot_add_model(tutorial_spring tutorial/03_training.cpp)
add_library(tutorial_embedding OBJECT tutorial/05_embedding.c)
target_link_libraries(tutorial_embedding PRIVATE tutorial_spring)

# Likewise for tests/classic/example_test.py.
ingot_add_model(classifier classifier/classifier.cpp OPTIONS --entry predict)
add_library(classifier_program OBJECT classifier/classify.c)
target_link_libraries(classifier_program PRIVATE classifier)

ingot_add_model(paddle agent/paddle.cpp)
add_library(paddle_programs OBJECT agent/play.c agent/train.c)
target_link_libraries(paddle_programs PRIVATE paddle)
add_test(NAME examples.agent COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/agent/run ${PROJECT_BINARY_DIR} agent)
set_tests_properties(examples.agent PROPERTIES LABELS "examples;rl" ENVIRONMENT INGOT_CACHE_DIR=
                     PASS_REGULAR_EXPRESSION "  8 \\| +#.*caught (1[7-9]|20) of 20")
