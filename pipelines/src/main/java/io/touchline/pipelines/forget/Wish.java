package io.touchline.pipelines.forget;

/**
 * Who is to be forgotten.
 *
 * @param given a user's key, or a player's name
 * @param anyway whether that goes ahead though a name or a place looks mistaken
 */
public record Wish(boolean player, String given, boolean dry, boolean anyway) {
  IllegalArgumentException refusal(String why) {
    return new IllegalArgumentException(
        (player ? "--player=" : "--user=") + given + " has changed nothing: " + why);
  }
}
