"""Importing a file: send it, watch it being read, look over the preview, and add its games."""

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.exchange.import_options import Unsettled
from scorekeeper.exchange.importer import LARGEST_IMPORT, TOO_LARGE, columns_to_choose
from scorekeeper.parsing.phrases import Unreadable
from scorekeeper.rules.settings.rule_sets import BUILT_IN, built_in
from scorekeeper.storage.errors import StorageFault
from scorekeeper.web.context import services, wants_json
from scorekeeper.web.exchange.import_form import ChoicesForm
from scorekeeper.web.exchange.import_jobs import ImportJobs, Job
from scorekeeper.web.forms.fields import Form
from scorekeeper.web.rules.rule_choices import house_choice
from scorekeeper.wording.language import _, explain, say

pages = Blueprint("imports", __name__, url_prefix="/h/<key>/import")
pages.record_once(lambda state: state.app.extensions.update(import_jobs=ImportJobs()))

_ROOM_FOR_THE_FORM = 16 * 1024
LARGEST_UPLOAD = LARGEST_IMPORT + _ROOM_FOR_THE_FORM


@pages.route("", methods=["GET", "POST"])
def send(key: str) -> ResponseReturnValue:
    services().groups.identify(key)
    request.max_content_length = LARGEST_UPLOAD
    upload = Form.having({"file": FileField(_("A spreadsheet (.csv) or an export (.json)"))})
    try:
        form = upload()
    except RequestEntityTooLarge:
        form = upload(formdata=None)
        form.refuse("file", say(TOO_LARGE))
        return _send_page(key, form), 413
    if form.validate_on_submit():
        if form.file.data:
            content = form.file.data.read()
            return _start(Job(key, content, columns_to_choose(content)))
        form.refuse("file", _("Choose a file first."))
    return _send_page(key, form), 400 if form.errors else 200


@pages.route("/<ticket>", methods=["GET", "POST"])
def follow(key: str, ticket: str) -> ResponseReturnValue:
    houses = {house_choice(house.id): house.rules for house in services().house_rules.of(key)}
    job = _jobs().find(key, ticket)
    if wants_json():
        return {"done": job.outcome.done(), "percent": int(100 * job.share), "text": _how_far(job)}
    if not job.outcome.done():
        return render_template("exchange/progress.html", job=job, how_far=_how_far(job))
    form = ChoicesForm.build(
        job.columns or [], houses | {name: built_in(name) for name in BUILT_IN}, job.choices
    )
    if form.validate_on_submit():
        # Nothing is added under choices whose preview has not been seen.
        adding = "add" in request.form and form.choices() == job.choices
        return _start(Job(key, job.content, job.columns, form.choices(), dry_run=not adding))
    return _outcome_page(job, form)


def _jobs() -> ImportJobs:
    jobs: ImportJobs = current_app.extensions["import_jobs"]
    return jobs


def _start(job: Job) -> ResponseReturnValue:
    ticket = _jobs().start(services().imports, job)
    return redirect(url_for(".follow", key=job.key, ticket=ticket), 303)


def _how_far(job: Job) -> str:
    if job.dry_run:
        return _("Reading the games: {percent}%", percent=int(100 * job.share))
    return _("Adding the games: {percent}%", percent=int(100 * job.share))


def _send_page(key: str, form: Form) -> str:
    return render_template(
        "exchange/import.html", key=key, form=form, largest=LARGEST_IMPORT, too_large=TOO_LARGE
    )


def _outcome_page(job: Job, form: ChoicesForm) -> ResponseReturnValue:
    report, unsettled, status = None, None, 400
    try:
        report = job.outcome.result()
    except Unsettled as fault:
        unsettled = fault.field
        if fault.field in form:
            form.refuse(fault.field, say(fault.reason))
        else:
            form.form_errors.append(say(fault.reason))
    except Unreadable as fault:
        form.form_errors.append(explain(fault))
    except StorageFault as fault:
        form.form_errors.append(say(fault.reason))
        status = 503
    page = render_template("exchange/preview.html", job=job, form=form, report=report, unsettled=unsettled)
    return page, status if form.errors else 200
