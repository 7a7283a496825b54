from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from combat.rules.refusal import Refusal
from vtt.campaigns.access import gm_seat
from vtt.maps.forms import UploadForm
from vtt.maps.uploads import jobs
from vtt.maps.views.scenes import shelf


@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, code: str) -> HttpResponse:
    seat = gm_seat(request, code)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            jobs.begin(seat.campaign, form.cleaned_data["file"], form.order())
            return HttpResponse(status=204)
        except Refusal as refusal:
            form.add_error("file", refusal.sentence)
    return render(request, "maps/upload.html", {"form": form}, status=400 if form.errors else 200)


@require_POST
def dismiss(request: HttpRequest, code: str, upload: str) -> HttpResponse:
    seat = gm_seat(request, code)
    for job in jobs.jobs_of(seat.campaign):
        if job.folder.name == upload and job.note("failure"):
            job.discard()
    return render(request, "maps/shelf.html", shelf(seat))
