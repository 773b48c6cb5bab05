//! Saves an edited game back into its file.
