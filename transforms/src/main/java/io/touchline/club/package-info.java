/** What a club brings: who wore which tag, and when the halves and drills were. */
package io.touchline.club;
