"""The paraphrase dictionary: rare words reworded to frequent ones before the model reads them."""
