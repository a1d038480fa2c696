// Chats with a language model, a line at a time. The model is linked into the program:
//
//   ingot compile FOLDER -o out --name assistant
//   c++ -std=c++20 chat.cpp out/assistant.o -lingot_text -lingot_files -lingot_runtime -o chat
//   ./chat out
#include <ingot/generate.hpp>

#include <iostream>

extern "C" const ingot_artifact assistant_artifact; // as out/assistant.h declares it

using namespace ingot::runtime;

static void chat(const std::filesystem::path& folder) {
  Weights weights{Model(&assistant_artifact)};
  weights.load(folder / "weights.safetensors");
  const Tokenizer tokenizer = Tokenizer::open(folder);
  Generator generator(Context(weights), tokenizer, folder);
  GenerateOptions options = generator.defaults();
  options.chat = true;
  options.max_tokens = 512;

  std::vector<ChatMessage> messages;
  for (std::string line; std::cerr << "> ", std::getline(std::cin, line);) {
    messages.push_back({"user", line});
    // The earlier messages are still in the cache, so only the new one is read.
    generator.start(tokenizer.encode_chat(messages).ids, options);
    std::string reply;
    for (Generated piece; !piece.ended; reply += piece.text) {
      piece = generator.next();
      std::cout << piece.text << std::flush;
    }
    std::cout << '\n';
    messages.push_back({"assistant", reply});
  }
}

int main(int argc, char** argv) {
  try {
    if (argc != 2)
      throw ingot::Error("give the folder that `ingot compile` wrote");
    chat(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
