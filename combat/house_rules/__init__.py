"""The settings tabs on which a GM bends the rules and rewords the injury chart."""
