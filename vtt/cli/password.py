from pathlib import Path

import click

from vtt.cli.site import data_option, open_site


@click.command()
@click.argument("name")
@data_option
def password(name: str, data: Path | None) -> None:
    """Give an account a new password, and sign it out everywhere."""
    with open_site(data):
        from django.contrib.auth.password_validation import validate_password
        from django.core.exceptions import ValidationError

        from vtt.accounts.devices import sign_out_everywhere
        from vtt.accounts.models import User

        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise click.ClickException(f"There is no account called {name}.") from None
        chosen = click.prompt("New password", hide_input=True, confirmation_prompt=True)
        try:
            validate_password(chosen, user)
        except ValidationError as error:
            raise click.ClickException(" ".join(error.messages)) from None
        user.set_password(chosen)
        user.save(update_fields=["password"])
        sign_out_everywhere(user)
    click.echo(f"Changed the password of {user.username}.")
