package io.touchline.schemas;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.function.Supplier;

/** Gives a type whose components would tell a reader nothing another form in rows. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface InRow {
  /** A public class with a constructor without parameters. */
  Class<? extends Supplier<RowForm>> form();

  /** The name of a field of this type, if not that of its component. */
  String name() default "";
}
